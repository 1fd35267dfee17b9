import { expect, test } from 'vitest';
import { parseJestReport } from './jest-report';
import { PrintedResults } from './printed';
import { resultsNamed } from './test-names';

test.each([
  ['adds', ['cart › adds', 'cart › never adds'], ['cart › adds']],
  [
    'cart > adds',
    ['a.test.ts › cart > adds', 'a.test.ts › bag > adds'],
    ['a.test.ts › cart > adds'],
  ],
  [
    'tests/test_a.py::test_adds',
    ['tests.test_a › test_adds[1]', 'tests.test_a › test_adds[2]'],
    ['tests.test_a › test_adds[1]', 'tests.test_a › test_adds[2]'],
  ],
  ['TestCart/adds two', ['TestCart', 'TestCart/adds_two'], ['TestCart/adds_two']],
  ['adds()', ['shop.CartTest › adds'], ['shop.CartTest › adds']],
  ['adds', ['tests::adds'], ['tests::adds']],
  ['criterion 1', ['criterion 11'], []],
])('"%s" is found among %s', (name, reported, expected) => {
  const results = reported.map((each) => ({ name: each }));
  expect(resultsNamed(results, name).map((each) => each.name)).toEqual(expected);
});

test('printed results are read however the output is cut', () => {
  const printed = new PrintedResults();
  const output =
    '--- PASS: TestA (0.00s)\ntest b ... FAILED\n  \u001b[32m✔ c\u001b[0m (1.5ms)\nok 4 - d # SKIP\nok  \tshop 0.1s\n';
  for (const character of output) printed.take(character);
  expect(printed.tests.map(({ name, status }) => `${name} ${status}`)).toEqual([
    'TestA passed',
    'b failed',
    'c passed',
    'd skipped',
  ]);
});

test("Cargo's tests are cut short when no summary follows them", () => {
  const printed = new PrintedResults();
  printed.take('running 1 test\ntest a ... ok\ntest result: ok.\nrunning 2 tests\ntest b ... ok\n');
  expect(printed.wereCutShort).toBe(true);
});

test("Jest's report names a file that does not load", () => {
  const testResults = [
    { name: '/work/a.test.js', status: 'failed', message: 'No module', assertionResults: [] },
  ];
  expect(parseJestReport(JSON.stringify({ testResults }), '/work')).toMatchObject([
    { name: 'a.test.js', status: 'failed', message: 'No module' },
  ]);
});
