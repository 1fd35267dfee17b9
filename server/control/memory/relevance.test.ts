import { expect, test } from 'vitest';
import { estimateTokens } from '../../text/token-count';
import { areAlike, chooseMemories, gistOf, wordingOf } from './relevance';

const fact = (text, pinned = false) => ({ kind: 'fact', text, pinned });

test.each([
  ['Use the tabs.', 'use  tabs', true],
  ['Invoices round down.', 'Every invoice should be rounded down', true],
  ["Please don't mock the database", 'Never mock databases.', true],
  ['请不要使用制表符', '禁止使用制表符。', true],
  ['Never use tabs', 'Use tabs', false],
  ['Tabs, not spaces', 'Spaces, not tabs', false],
  ['Keep count < 5', 'Keep count > 5', false],
  ['Write it in C++', 'Write it in C', false],
  ['Import from ../utils', 'Import from ./utils', false],
  ['Run it with -f', 'Run it with -F', false],
  ['Call userId', 'Call user_id', false],
  ['Always import from `./utils`', 'Import from ./utils.', true],
  ['Ask Ops and Legal', 'Ask Ops or Legal', false],
  ['Copy from prod to test', 'Copy to prod from test', false],
])('"%s" and "%s" are duplicates: %s', (one, other, expected) => {
  expect(gistOf(one) === gistOf(other)).toBe(expected);
});

test('pinned entries come first, then relevant ones in either language, within the budget', () => {
  const entries = [
    fact('Logos are SVG.'),
    fact('金额以分为单位存储'),
    fact('Invoices round down.'),
    fact('Write British English.', true),
  ];
  expect(chooseMemories(entries, 'Export invoices', 800)).toEqual([
    '- (fact) Write British English.',
    '- (fact) Invoices round down.',
  ]);
  expect(chooseMemories(entries, '显示订单金额', 800).at(-1)).toContain('金额');
  const many = chooseMemories(
    [...Array.from({ length: 999 }, (_, index) => fact(`Export note ${index}`)), ...entries],
    'Export invoices',
    100,
  );
  expect(many[1]).toContain('Invoices');
  expect(estimateTokens(many.join(''))).toBeLessThanOrEqual(100);
});

test('no pinned entry is left out for lack of room', () => {
  const pinned = Array.from({ length: 10 }, (_, index) =>
    fact(`${index} ${'word '.repeat(99)}`, true),
  );
  expect(chooseMemories([...pinned, fact('Exports are CSV.')], 'Export', 100)).toHaveLength(10);
});

test.each([
  ['Add pagination to the export', 'The export: add pagination.', true],
  ['Add pagination to the export', 'Add pagination to the import', false],
  ['Raise the upload limit of the form to 10', 'Raise the upload limit of the form to 20', false],
  ['Cache the results of the search page', 'Never cache the results of the search page', false],
])('the follow-ups "%s" and "%s" are alike: %s', (one, other, isAlike) => {
  expect(areAlike(wordingOf(one), wordingOf(other))).toBe(isAlike);
});
