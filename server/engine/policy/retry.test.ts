import { expect, test } from 'vitest';
import { retrySchema } from '../../model/definitions/skill-options';
import { verbatim } from '../../text/message';
import { afterError, planRetry } from './retry';

test('after an outage, a step waits as long as the service asked', () => {
  expect(afterError({ error: 'outage', count: 1, retryAt: 900_000 }, 0, 1)).toEqual({
    kind: 'retry',
    at: 900_000,
  });
  expect(afterError({ error: 'outage', count: 1 }, 0, 1)).toEqual({ kind: 'retry', at: 1000 });
});

const reason = verbatim('No.');
const OUTCOMES = {
  timeout: { kind: 'error', error: 'timeout', reason },
  outage: { kind: 'error', error: 'outage', reason },
  overruled: { kind: 'failed', overruled: true, detail: '', reason },
  failed: { kind: 'failed', detail: '', reason },
};
const NOW = 1_000_000;

test.each([
  ['timeout', {}, 0, 1000],
  ['timeout', { max: 5, base_delay: 2 }, 3, 16_000],
  ['timeout', { max: 5, base_delay: 2, backoff: 'linear' }, 3, 8000],
  ['timeout', { max: 2 }, 2, 'block'],
  ['timeout', { on: ['agent_error'] }, 0, 'block'],
  // An outage is tried again as it is for any skill.
  ['outage', { max: 0 }, 0, 1000],
  ['overruled', { max: 1 }, 0, 1000],
  ['overruled', { max: 1 }, 1, undefined],
  ['failed', {}, 0, undefined],
  ['failed', { on: ['failure'] }, 0, 1000],
  ['timeout', { circuit_breaker: { threshold: 2, window: 60 } }, 0, 'block'],
  ['timeout', { circuit_breaker: { threshold: 2, window: 10 } }, 0, 1000],
])(
  '%s with %j after %d failures, and one elsewhere 30 s ago: %s',
  (outcome, retry, earlier, expected) => {
    const node = {
      attempt: { inputs: 'i' },
      failures: { skill: 'fix', inputs: 'i', at: Array(earlier).fill(0) },
    };
    const state = {
      nodes: new Map([['other', { failures: { skill: 'fix', at: [NOW - 30_000] } }]]),
    };
    const next = planRetry(
      {
        state,
        node,
        inputs: 'i',
        skill: { name: 'fix', retry: retrySchema.parse(retry) },
        outcome: OUTCOMES[outcome],
      },
      NOW,
      1,
    ).retryState?.next;
    expect(next?.kind === 'retry' ? next.at - NOW : next?.kind).toBe(expected);
  },
);
