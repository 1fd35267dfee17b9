import { expect, test } from 'vitest';
import { hasExpired } from './expiry';

test.each([
  { endedAt: null, expected: false },
  { endedAt: new Date('2027-01-08'), expected: false },
  { endedAt: new Date('2027-01-07'), expected: true },
])('with two days of logs, a run that ended at $endedAt: $expected', ({ endedAt, expected }) => {
  expect(hasExpired({ endedAt, settings: { log_days: 2 } }, Date.parse('2027-01-10'))).toBe(
    expected,
  );
});
