import { expect, test } from 'vitest';
import { afterFailure } from './failure-policy';

test('after an outage, a step waits as long as the service asked', () => {
  expect(afterFailure({ error: 'outage', count: 1, retryAt: 900_000 }, 0, 1)).toEqual({
    kind: 'retry',
    at: 900_000,
  });
  expect(afterFailure({ error: 'outage', count: 1 }, 0, 1)).toEqual({ kind: 'retry', at: 1000 });
});
