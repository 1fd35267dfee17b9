import type { ErrorKind } from '../model/outcome';
import type { Setback } from './state';

interface Policy {
  /** The step is blocked at this many errors of the kind, with no verdict between them. */
  limit: number;
  delay: 'none' | 'backoff' | 'afterLanding';
  /** This many are tried again at once, before the backing off begins. */
  free?: number;
  /** What it does to the agent that failed; see providers.ts. */
  provider?: 'count' | 'halve' | 'waitForReset' | 'askPerson';
}

/** Each kind of failure has one policy, and this is the one place that holds it. None spends a round. */
export const POLICIES: Record<ErrorKind, Policy> = {
  unusable: { limit: 3, delay: 'none' },
  crash: { limit: 3, delay: 'backoff', provider: 'count' },
  timeout: { limit: 3, delay: 'none' },
  outage: { limit: 200, delay: 'backoff', provider: 'count' },
  rate_limit: { limit: Infinity, delay: 'backoff', provider: 'halve' },
  quota: { limit: Infinity, delay: 'backoff', provider: 'waitForReset' },
  credentials: { limit: Infinity, delay: 'none', provider: 'askPerson' },
  budget: { limit: 20, delay: 'none' },
  disk: { limit: Infinity, delay: 'backoff' },
  lost: { limit: 100, delay: 'backoff', free: 10 },
  stopped: { limit: Infinity, delay: 'none' },
  premature: { limit: Infinity, delay: 'afterLanding' },
  outdated: { limit: 20, delay: 'none' },
};

const FIRST_DELAY_MS = 1000;
const LONGEST_DELAY_MS = 300_000;

export interface Failure {
  error: ErrorKind;
  /** How many of its kind there have been, this one included. */
  count: number;
  /** When the service that failed said to come back. */
  retryAt?: number;
}

/** `jitter` is from 0 to 1. */
export function afterFailure(
  { error, count, retryAt = 0 }: Failure,
  now: number,
  jitter: number,
): Setback['next'] {
  const { limit, delay, free = 0, provider } = POLICIES[error];
  if (count >= limit) return { kind: 'block' };
  if (delay === 'afterLanding') return { kind: 'afterLanding' };
  const backoff =
    Math.min(LONGEST_DELAY_MS, FIRST_DELAY_MS * 2 ** (count - free - 1)) * (0.5 + jitter / 2);
  const at = delay === 'none' || count <= free ? now : Math.round(now + backoff);
  // An agent's provider is paused as a whole instead, and a person can end that pause early.
  return {
    kind: 'retry',
    at: provider === 'halve' || provider === 'waitForReset' ? at : Math.max(at, retryAt),
  };
}
