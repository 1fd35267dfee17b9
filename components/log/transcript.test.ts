import { expect, test } from 'vitest';
import { Transcript } from './transcript';

const output = (text) => ({ at: 0, kind: 'output', text });
const read = (entries) => new Transcript().catchUp(entries);
const rowsOf = (transcript) =>
  Array.from({ length: transcript.length }, (_, index) => transcript.at(index));
const toRows = (entries) => rowsOf(read(entries));

test.each([
  { chunks: ['one\ntw', 'o\nthree'], lines: ['one', 'two', 'three'] },
  { chunks: ['one', '\n', '\ntwo\n'], lines: ['one', '', 'two'] },
  { chunks: ['10%\r', '50%\r100%\r\n', 'done\r\n'], lines: ['100%', 'done'] },
  { chunks: ['\u001b[3', '1mred\u001b[0m\n'], lines: ['red'] },
])('the chunks $chunks read as $lines, however far the log has come', ({ chunks, lines }) => {
  const entries = chunks.map(output);
  const transcript = read(entries.slice(0, 1));
  rowsOf(transcript);
  transcript.catchUp(entries);
  expect(rowsOf(transcript).map(({ spans }) => spans.map(({ text }) => text).join(''))).toEqual(
    lines,
  );
  expect(transcript.toString()).toBe(`${lines.join('\n')}\n`);
});

test('a colour holds over several lines and chunks', () => {
  expect(
    toRows(['\u001b[31mone\ntwo\n', 'three\u001b[0m\n', 'four'].map(output)).map(
      ({ spans }) => spans[0].color,
    ),
  ).toEqual(['ansi-red', 'ansi-red', 'ansi-red', undefined]);
});

test('a tool call is one row, which its result joins', () => {
  const rows = toRows([
    {
      at: 0,
      kind: 'tool',
      id: '1',
      name: 'mcp__playwright__browser_navigate',
      input: { url: '/notes' },
    },
    {
      at: 0,
      kind: 'tool',
      id: '2',
      name: 'Bash',
      input: { description: 'Tests', command: 'npm test' },
    },
    { at: 0, kind: 'toolResult', id: '2', text: 'not ok', failed: true },
  ]);
  expect(rows).toMatchObject([
    { name: 'browser_navigate', summary: '/notes', failed: false },
    { name: 'Bash', summary: 'npm test', result: 'not ok', failed: true },
  ]);
});

test.each([
  ['TypeError: x is not a function', true],
  ['not ok 3 - saves', true],
  ['src/a.ts(1,1): error TS2322: no', true],
  ['ok 4 - shows an error: for an empty name', false],
  ['# fail 0', false],
])('"%s" reads as a failure: %s', (line, failed) =>
  expect(read([output('fine\n'), output(`fine\n${line}\nfine`)]).firstFailure).toBe(
    failed ? 2 : undefined,
  ),
);

test('search and the first failure count rows, whatever the entries hold', () => {
  const transcript = read([
    { at: 0, kind: 'text', text: 'A needle\nand a NEEDLE' },
    { at: 0, kind: 'tool', id: '1', name: 'Bash', input: { command: 'ls' } },
    output('hay\nnee\u001b[31mdle\u001b[0m\nError: later\nnee'),
    output('dle\n'),
    { at: 0, kind: 'toolResult', id: '1', text: 'no needle', failed: true },
  ]);
  expect(transcript.search('Needle')).toEqual([0, 1, 3, 5]);
  expect(transcript.firstFailure).toBe(1);
});

test('output that is meant to fail has no colour, and is not the first failure', () => {
  const transcript = new Transcript().catchUp([
    { at: 0, kind: 'output', text: '\u001b[31m✖ adds\u001b[0m\n', expected: true },
    { at: 0, kind: 'output', text: '✖ subtracts\n' },
  ]);
  expect(transcript.at(0)).toEqual({ kind: 'expected', text: '✖ adds' });
  expect(transcript.firstFailure).toBe(1);
});

test("a search finds what arrives after it, also in a tool's result", () => {
  const entries = [
    { at: 0, kind: 'output', text: 'one pear\n' },
    { at: 0, kind: 'tool', id: '1', name: 'Bash', input: { command: 'ls' } },
    { at: 0, kind: 'toolResult', id: '1', text: 'pear.txt', failed: false },
    { at: 0, kind: 'output', text: 'an apple\na PEAR\n' },
  ];
  const transcript = new Transcript();
  expect(transcript.catchUp(entries.slice(0, 2)).search('pear')).toEqual([0]);
  expect(transcript.catchUp(entries).search('pear')).toEqual([0, 1, 3]);
});
