import { expect, test } from 'vitest';
import { breakDown, scoreRun } from './score';

const attempt = (path, skill, outcome, tokens) => ({
  runId: 'r',
  path,
  skill,
  outcome,
  tokens,
  isAgent: tokens !== null,
  isJudged: skill === 'coder',
  model: 'm',
  prompt: 'p',
  costUsd: null,
  milliseconds: 10,
});
const attempts = [
  attempt('A/code', 'coder', 'passed', 100),
  attempt('A/audit', 'audit', 'failed', null),
  attempt('A/code', 'coder', 'passed', 200),
  attempt('A/audit', 'audit', 'passed', null),
  attempt('B/code', 'coder', 'error', 100),
  attempt('B/code', 'coder', 'passed', 600),
];

test('a run is scored from its facts', () => {
  const stories = [
    { landed: true, rounds: 2 },
    { landed: true, rounds: 1 },
    { landed: false, rounds: 1 },
  ];
  expect(scoreRun({ done: false, stories, gates: { approved: 1, rejected: 0 }, attempts })).toEqual(
    { outcome: 50, process: 67, style: 50, efficiency: 80 },
  );
});

test('a crash costs tokens but no round, and an unknown cost stays unknown', () => {
  expect(breakDown(attempts, 'role')).toEqual([
    {
      name: 'coder',
      steps: 2,
      firstRound: 50,
      faultsFound: null,
      rounds: 1.5,
      tokens: 500,
      costUsd: null,
      milliseconds: 20,
    },
  ]);
});

test('a reviewer who finds a bug is credited with it, and has no pass rate', () => {
  const reviews = ['failed', 'passed'].map((outcome) => attempt('A/v', 'validator', outcome, 1));
  expect(breakDown(reviews, 'role')).toMatchObject([{ firstRound: null, faultsFound: 1 }]);
});
