import { expect, test } from 'vitest';
import { filesBehind, gather, judge } from './verdict';

/** "a! b" is a report in which a failed and b passed. */
const ran = (exitCode, report = '', files = []) => ({
  exitCode,
  files,
  tests: report
    .split(' ')
    .filter(Boolean)
    .map((word) => ({
      name: word.replace(/[!~]/, ''),
      status: { '!': 'failed', '~': 'skipped' }[word.at(-1)] ?? 'passed',
    })),
});
const old = { failing: ['old'], exitCode: 1 };

test.each([
  [
    'an old failure does not count',
    [ran(1, 'old! a')],
    old,
    { passed: true, flaky: false, tests: { known: ['old'], failed: [] } },
  ],
  [
    'a new one beside it does',
    [ran(1, 'old! a!'), ran(1, 'old! a!')],
    old,
    { passed: false, tests: { known: ['old'], failed: ['a'] } },
  ],
  [
    'a namesake of an old failure is new',
    [ran(1, 'old! old!')],
    old,
    { passed: false, tests: { failed: ['old'] } },
  ],
  ['without a baseline nothing is forgiven', [ran(1, 'old! a')], undefined, { passed: false }],
  [
    'a failure with no report is never forgiven',
    [ran(1)],
    old,
    { passed: false, tests: undefined },
  ],
  ['nor one that no test explains', [ran(1, 'old a')], old, { passed: false }],
  ['nor a crash after the report', [ran(139, 'old! a')], old, { passed: false }],
  ['nor another exit status', [ran(2, 'old! a')], old, { passed: false }],
  ['nor a time limit', [ran(undefined, 'old! a')], old, { passed: false }],
  [
    'nor a suite that left a file out',
    [ran(1, 'old! a', ['x'])],
    { ...old, files: ['x', 'y'] },
    { passed: false, unrun: ['y'] },
  ],
  [
    'nor a second project that fails with no names',
    [gather([ran(1, 'old! a'), ran(1)])],
    old,
    { passed: false },
  ],
  ['while one that passes needs none', [gather([ran(1, 'old! a'), ran(0)])], old, { passed: true }],
  [
    'failing and then passing is flaky',
    [ran(1, 'a! b'), ran(0, 'a b')],
    undefined,
    { passed: true, flaky: true, tests: { flaky: ['a'] } },
  ],
  ['also with no names', [ran(1), ran(0)], undefined, { passed: true, flaky: true }],
  [
    'also beside an old failure',
    [ran(1, 'old! a!'), ran(1, 'old! a')],
    old,
    { passed: true, tests: { flaky: ['a'], known: ['old'] } },
  ],
  [
    'two flaky tests may take turns',
    [ran(1, 'a! b'), ran(1, 'a b!')],
    undefined,
    { passed: true, tests: { flaky: ['a', 'b'], failed: [] } },
  ],
  [
    'a passing namesake makes no test flaky',
    [ran(1, 'a! a'), ran(1, 'a! a')],
    undefined,
    { passed: false, tests: { flaky: [] } },
  ],
  [
    'a failure that then did not run has not passed',
    [ran(1, 'a b!'), ran(1, 'a!')],
    undefined,
    { passed: false },
  ],
  [
    'nor has one that was then skipped',
    [ran(1, 'old! b!'), ran(1, 'old! b~')],
    old,
    { passed: false },
  ],
])('%s', (_, executions, allowance, expected) => {
  expect(judge(executions, allowance)).toMatchObject(expected);
});

test('origins are traced to files as Vitest, pytest and Surefire write them', () => {
  const files = ['web/src/a.test.ts', 'tests/test_b.py', 'src/test/java/org/shop/CartTest.java'];
  const tests = ['src/a.test.ts', 'tests.test_b.TestB', 'org.shop.CartTest$Empty', 'test'].map(
    (origin) => ({ origin }),
  );
  expect(filesBehind(tests, [...files, 'web/src/a.ts', 'bin/test', 'tests/test_c.py'])).toEqual(
    files,
  );
  expect(
    filesBehind([{ origin: 'a.test.js', folder: 'web/' }], ['core/a.test.js', 'web/a.test.js']),
  ).toEqual(['web/a.test.js']);
});
