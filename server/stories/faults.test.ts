import { expect, test } from 'vitest';
import { faultsOf } from './faults';

const outputs = {
  checks: [
    { name: 'lint', command: 'x', passed: true },
    { name: 'test', command: 'x', passed: false },
  ],
};

test.each([
  ['not ok 3 - adds', 'ok 1 - other\nnot ok 7 - adds', true],
  ['  \u001b[31m× adds 12ms\u001b[39m', '× adds 340ms', true],
  ['✖ failing tests:\n✖ adds (1.5ms)', '✖ failing tests:\n✖ divides (1.5ms)', false],
  ['--- FAIL: TestAdd (0.01s)', '--- FAIL: TestAdd (0.20s)', true],
  ['FAILED tests/a.py::test_1', 'FAILED tests/a.py::test_2', false],
  ['at /tmp/one/a.js:4 Cannot find x, 31 ms', 'at /tmp/two/a.js:9 Cannot find x, 7 ms', true],
  ['Cannot find x', 'Cannot find y', false],
])('%j and %j share a fault: %s', (first, second, shared) => {
  expect(faultsOf(outputs, first).some((fault) => faultsOf(outputs, second).includes(fault))).toBe(
    shared,
  );
});

test('a test that failed before the run began is no fault of the story', () => {
  const checks = [
    { name: 'test', command: 'x', passed: false, tests: { failed: ['new'], known: ['old'] } },
  ];
  expect(faultsOf({ checks }, 'not ok 1 - old\nnot ok 2 - new')).toEqual(['new']);
});

test('unmet criteria are faults, and a conflict is none', () => {
  expect(
    faultsOf(
      {
        criteria: [
          { index: 1, met: true },
          { index: 2, met: false },
        ],
      },
      '',
    ),
  ).toEqual(['criterion 2']);
  expect(faultsOf({ conflicts: ['a.js'] }, 'It conflicts')).toEqual([]);
});
