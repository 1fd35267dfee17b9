import { expect, test } from 'vitest';
import { commandLimit, stepLimit } from '../../model/run/baseline';
import { adviceOnChecks, bashLimits } from './advice';

const baseline = { checks: [{ name: 'test', milliseconds: 360_000, failing: [], flaky: [] }] };
const settings = { test_files: 'pytest' };

test('limits follow from a suite of six minutes, and never fall below the usual ones', () => {
  expect([
    commandLimit(360),
    commandLimit(1),
    stepLimit(1800, baseline),
    stepLimit(60, baseline),
  ]).toEqual([1800, 600, 3600, 60]);
  expect(bashLimits({ baseline, settings })).toEqual({
    BASH_DEFAULT_TIMEOUT_MS: '1080000',
    BASH_MAX_TIMEOUT_MS: '1800000',
  });
  expect(bashLimits({ settings })).toEqual({
    BASH_DEFAULT_TIMEOUT_MS: '120000',
    BASH_MAX_TIMEOUT_MS: '600000',
  });
});

test('a coder is told to run the tests near its change, and a validator to read the results', () => {
  const adviceFor = (skill) => adviceOnChecks({ baseline, settings, skill }).join('\n');
  expect(adviceFor({ effect: 'write' })).toMatch(
    /about 6 min[^]*near your change, by giving their paths to `pytest`/,
  );
  expect(adviceFor({})).toContain('test-results.json');
});
