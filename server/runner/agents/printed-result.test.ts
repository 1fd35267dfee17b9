import { expect, test } from 'vitest';
import { readPrinted } from './printed-result';

const SUMMARIZE = { outputs: [{ name: 'summary', type: 'string' }] };
const JUDGE = { outputs: [] };
const envelope = (result, more) => JSON.stringify({ type: 'result', result, ...more });
const summary = (text) => ({ kind: 'result', result: { status: 'PASS', summary: text } });

test.each([
  ['It adds {x}.\n', 'It adds {x}.'],
  [envelope('Short.'), 'Short.'],
  [`{"type":"system"}\n${envelope('Streamed.')}\n`, 'Streamed.'],
  [`[{"type":"system"},${envelope('Listed.')}]`, 'Listed.'],
  [envelope('Here:\n```json\n{"status":"PASS","summary":"Fenced."}\n```'), 'Fenced.'],
  [envelope('', { structured_output: { summary: 'Structured.' } }), 'Structured.'],
  ['Reading {a}\n{"status":"PASS","summary":"Last."}\n', 'Last.'],
])('%j is the summary %j', (stdout, text) => {
  expect(readPrinted(SUMMARIZE, stdout)).toEqual(summary(text));
});

test('prose is no verdict, unless a command judges the work', () => {
  expect(readPrinted(JUDGE, 'This leaks the key.')).toEqual({ kind: 'nothing' });
  expect(readPrinted({ ...JUDGE, validate: 'lint' }, 'Mended.').result.status).toBe('PASS');
});

test('an answer that opens with FAIL is a failure', () => {
  expect(readPrinted(SUMMARIZE, '**FAIL**: no diff').result.status).toBe('FAIL');
});

test("Claude Code's own error is no answer", () => {
  expect(readPrinted(SUMMARIZE, envelope('Not logged in', { is_error: true }))).toEqual({
    kind: 'failure',
    text: 'Not logged in',
  });
});
