import { expect, test } from 'vitest';
import { linesOf } from './transcript';

const RESULT = { kind: 'toolResult', text: 'one\ntwo\n', failed: false };

test.each([
  [{ kind: 'text', text: 'I will \u001b[2Jread it.' }, ['I will read it.']],
  [{ kind: 'tool', name: 'Write', input: { path: 'a.js', content: 'x\ny' } }, ['▸ Write a.js']],
  [RESULT, ['  … +2']],
  [{ ...RESULT, failed: true }, ['  one', '  … +1']],
  [{ kind: 'harness', text: 'setup: npm ci' }, []],
])('folded, %j is %j', (entry, lines) => {
  expect(linesOf(entry, true)).toEqual(lines);
});

test("unfolded, a tool's result is whole", () => {
  expect(linesOf(RESULT, false)).toEqual(['one', 'two']);
});
