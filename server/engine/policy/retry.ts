import type { Skill } from '../../model/definitions/skill';
import type { Retry, RetryCause } from '../../model/definitions/skill-options';
import type { LeafNode, RetryState } from '../../model/run/node-state';
import type { ErrorKind, Outcome } from '../../model/run/outcome';
import { say } from '../../text/message';
import { type RunState, stepNodes } from '../state';

interface Policy {
  /** The step is blocked at this many errors of the kind, with no verdict between them. */
  limit: number;
  delay: 'none' | 'backoff' | 'afterLanding';
  /** This many are tried again at once, before the backing off begins. */
  free?: number;
  /** What it does to the agent that failed; see providers.ts. */
  provider?: 'count' | 'halve' | 'waitForReset' | 'askPerson';
}

/**
 * Each kind of failure has one policy, and this is the one place that holds it. None spends a
 * round.
 */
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

const USUAL_BACKOFF: Backoff = { growth: 'exponential', firstMs: 1000, longestMs: 300_000 };
const LONGEST_SKILL_DELAY_MS = 3_600_000;

export interface Backoff {
  growth: Retry['backoff'];
  firstMs: number;
  longestMs: number;
}

/** In milliseconds, before retry number `count`, which starts at 1. */
export function delayBefore(count: number, { growth, firstMs, longestMs }: Backoff): number {
  const factor = { exponential: 2 ** (count - 1), linear: count, fixed: 1 }[growth];
  return Math.min(longestMs, Math.round(firstMs * factor));
}

/** A breaker opens once this many failures have happened within its window, which is in seconds. */
export function recentFailures(
  times: number[],
  { window }: { window: number },
  now: number,
): number[] {
  return times.filter((at) => at > now - window * 1000);
}

interface CountedError {
  error: ErrorKind;
  /** How many of its kind there have been, this one included. */
  count: number;
  /** When the service that failed said to come back. */
  retryAt?: number;
}

/** `jitter` is from 0 to 1. */
export function afterError(
  { error, count, retryAt = 0 }: CountedError,
  now: number,
  jitter: number,
): RetryState['next'] {
  const { limit, delay, free = 0, provider } = POLICIES[error];
  if (count >= limit) return { kind: 'block' };
  if (delay === 'afterLanding') return { kind: 'afterLanding' };
  const backsOff = delay === 'backoff' && count > free;
  const at =
    now +
    (backsOff ? Math.round(delayBefore(count - free, USUAL_BACKOFF) * (0.5 + jitter / 2)) : 0);
  // An agent's provider is paused as a whole instead, and a person can end that pause early.
  const pausesProvider = provider === 'halve' || provider === 'waitForReset';
  return { kind: 'retry', at: pausesProvider ? at : Math.max(at, retryAt) };
}

/** An attempt that did not pass. */
export interface FailedAttempt {
  state: RunState;
  node: LeafNode;
  /** The digest of its inputs. */
  inputs: string;
  skill: Skill | undefined;
  outcome: Extract<Outcome, { kind: 'failed' | 'error' }>;
}

/**
 * Without a `retryState`, the step is not tried again and its verdict stands, so that `on_fail` can
 * take it.
 */
type RetryPlan = Pick<LeafNode, 'failures' | 'retryState'>;

/**
 * Outages, rate limits and lost runners are not the skill's doing, and never use up its retries.
 */
function causeOf(outcome: FailedAttempt['outcome']): RetryCause | undefined {
  if (outcome.kind === 'failed') return outcome.overruled ? 'validation_failed' : 'failure';
  if (outcome.error === 'timeout') return 'timeout';
  return outcome.error === 'crash' || outcome.error === 'unusable' ? 'agent_error' : undefined;
}

function opensBreaker(
  state: RunState,
  skill: string,
  { circuit_breaker: breaker }: Retry,
  now: number,
): boolean {
  if (!breaker) return false;
  const times = [...stepNodes(state).values()].flatMap(({ failures }) =>
    failures?.skill === skill ? failures.at : [],
  );
  return recentFailures([...times, now], breaker, now).length >= breaker.threshold;
}

function bySkill(
  { state, node, inputs, outcome }: FailedAttempt,
  skill: string,
  retry: Retry,
  cause: RetryCause,
  now: number,
): RetryPlan {
  const earlier = node.failures?.inputs === inputs ? node.failures.at : [];
  const failures = { skill, inputs, at: [...earlier, now] };
  const isWanted = retry.on.includes(cause) && failures.at.length <= retry.max;
  if (outcome.kind === 'failed' && !isWanted) return { failures };

  const { en, zh } = outcome.reason;
  const blocked: RetryState = {
    inputs,
    errors: [],
    reason: outcome.reason,
    complaint: outcome.kind === 'failed' ? outcome.detail : en,
    next: { kind: 'block' },
  };
  if (!isWanted) return { failures, retryState: blocked };
  if (opensBreaker(state, skill, retry, now)) {
    const reason = say(
      `The circuit breaker of ${skill} ended its retries. ${en}`,
      `${skill} 的熔断器已停止重试。${zh}`,
    );
    return { failures, retryState: { ...blocked, reason } };
  }
  const backoff = {
    growth: retry.backoff,
    firstMs: retry.base_delay * 1000,
    longestMs: LONGEST_SKILL_DELAY_MS,
  };
  return {
    failures,
    retryState: {
      ...blocked,
      next: { kind: 'retry', at: now + delayBefore(failures.at.length, backoff) },
    },
  };
}

/**
 * Whether and when a step is tried again: by its skill's own `retry` where that has a say, and else
 * by the kind of error.
 */
export function planRetry(failed: FailedAttempt, now: number, jitter: number): RetryPlan {
  const { node, inputs, skill, outcome } = failed;
  const cause = causeOf(outcome);
  if (skill?.retry && cause) return bySkill(failed, skill.name, skill.retry, cause, now);
  if (outcome.kind === 'failed') return {};

  const earlier = node.retryState?.inputs === inputs ? node.retryState : undefined;
  const errors = [...(earlier?.errors ?? []), outcome.error];
  const count = errors.filter((error) => error === outcome.error).length;
  const complaint = outcome.error === 'unusable' ? outcome.reason.en : earlier?.complaint;
  return {
    retryState: {
      inputs,
      errors,
      reason: outcome.reason,
      complaint,
      next: afterError({ ...outcome, count }, now, jitter),
    },
  };
}
