import { createPatch } from 'diff';
import { expect, test } from 'vitest';
import { withContext } from './context';
import { parsePatch, sideBySide } from './parse';
import { treeOf } from './tree';
import { changedWords } from './words';

const numbered = (count) => Array.from({ length: count }, (_, index) => `line ${index + 1}`);
const fileOf = (before, after) =>
  parsePatch(
    createPatch('a', `${before.join('\n')}\n`, `${after.join('\n')}\n`, '', '', { context: 3 }),
  )[0];
const linesOf = (parts) => parts.filter(Array.isArray).flat();
const gapsOf = (parts) =>
  parts.filter((part) => !Array.isArray(part)).map(({ from, to }) => [from, to]);

const before = numbered(100);
const after = before.toSpliced(69, 1).toSpliced(29, 0, 'new', 'newer');

test('with every gap open, the lines are both versions of the file, rightly numbered', () => {
  const parts = withContext(fileOf(before, after), () => ({ top: Infinity, bottom: 0 }), after);

  expect(gapsOf(parts)).toEqual([]);
  for (const [side, source] of Object.entries({ before, after })) {
    const shown = linesOf(parts).filter((line) => line[side]);
    expect(shown.map((line) => [line[side], line.text])).toEqual(
      source.map((text, index) => [index + 1, text]),
    );
  }
});

test('a gap shrinks from the end that is opened, and closes when its two ends meet', () => {
  const opened = [
    { top: 0, bottom: 20 },
    { top: 20, bottom: 20 },
    { top: 20, bottom: 0 },
  ];

  expect(gapsOf(withContext(fileOf(before, after), ({ index }) => opened[index], after))).toEqual([
    [1, 6],
    [95, 101],
  ]);
});

test('nothing is offered above a change in the first line, or below one in the last', () => {
  const file = fileOf(numbered(3), ['first', 'line 2', 'last']);

  expect(gapsOf(withContext(file, () => ({ top: 0, bottom: 0 }), undefined))).toEqual([]);
});

test('a split view sets removed lines beside those that replace them', () => {
  const file = fileOf(['a', 'b', 'c', 'd', 'e'], ['A', 'c', 'D', 'D2', 'e', 'f']);

  expect(
    sideBySide(file.hunks[0].lines).map(
      (pair) => `${pair.before?.text ?? ''}|${pair.after?.text ?? ''}`,
    ),
  ).toEqual(['a|A', 'b|', 'c|c', 'd|D', '|D2', 'e|e', '|f']);
});

test.each([
  ['const total = price * count;', 'const total = price + tax;', ['* count']],
  ['保存前必须确认', '保存前可以确认', ['必须']],
  ['return nothing at all', 'if (ready) start();', []],
])('the changed words of "%s" against "%s" are %j', (text, counterpart, expected) => {
  expect(changedWords(text, counterpart).map((span) => text.slice(...span))).toEqual(expected);
});

test('a folder that holds only another shares its row', () => {
  const rows = treeOf(['README.md', 'a/b/c/one.ts', 'a/b/c/two.ts', 'src/lib/x.ts', 'src/y.ts']);

  expect(rows.map(({ depth, label }) => '  '.repeat(depth) + label)).toEqual([
    'README.md',
    'a/b/c',
    '  one.ts',
    '  two.ts',
    'src',
    '  lib',
    '    x.ts',
    '  y.ts',
  ]);
});
