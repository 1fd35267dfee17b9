import type { Skill } from '../../model/definitions/skill';
import type { Retry, RetryCause } from '../../model/definitions/skill-options';
import type { ErrorKind, Outcome } from '../../model/run/outcome';
import { say } from '../../text/message';
import type { NodeState, RetryState, RunState } from '../state';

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
): RetryState['next'] {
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

const LONGEST_SKILL_DELAY_MS = 3_600_000;

/** Outages, rate limits and lost runners are not the skill's doing, and never use up its retries. */
function causeOf(outcome: Outcome): RetryCause | undefined {
  if (outcome.kind === 'failed') return outcome.overruled ? 'validation_failed' : 'failure';
  if (outcome.kind !== 'error') return undefined;
  if (outcome.error === 'timeout') return 'timeout';
  return outcome.error === 'crash' || outcome.error === 'unusable' ? 'agent_error' : undefined;
}

/** In milliseconds, before retry number `count`. */
export function retryDelay({ backoff, base_delay }: Retry, count: number): number {
  const factor = { exponential: 2 ** (count - 1), linear: count, fixed: 1 }[backoff];
  return Math.min(LONGEST_SKILL_DELAY_MS, Math.round(base_delay * factor * 1000));
}

function tripsBreaker({ nodes }: RunState, { name, retry }: Skill, now: number): boolean {
  if (!retry?.circuit_breaker) return false;
  const { threshold, window } = retry.circuit_breaker;
  const recent = [...nodes.values()].flatMap(({ failures }) =>
    failures?.skill === name ? failures.at.filter((at) => at > now - window * 1000) : [],
  );
  return recent.length + 1 >= threshold;
}

/**
 * What a skill's own `retry` makes of an outcome; nothing where it has no say. Without a `setback`,
 * the retries are used up and the verdict stands, so that `on_fail` can take it.
 */
export function retryBySkill(
  state: RunState,
  node: NodeState,
  skill: Skill | undefined,
  outcome: Outcome,
  now: number,
): Pick<NodeState, 'failures' | 'retryState'> | undefined {
  const cause = causeOf(outcome);
  if (!skill?.retry || !cause || !node.attempt || !('reason' in outcome)) return undefined;
  const { retry } = skill;
  const { inputs } = node.attempt;
  const failures = {
    skill: skill.name,
    inputs,
    at: [...(node.failures?.inputs === inputs ? node.failures.at : []), now],
  };
  const wanted = retry.on.includes(cause) && failures.at.length <= retry.max;
  const broken = wanted && tripsBreaker(state, skill, now);
  if (outcome.kind === 'failed' && !wanted) return { failures };

  const { en, zh } = outcome.reason;
  const reason = broken
    ? say(
        `The circuit breaker of ${skill.name} ended its retries. ${en}`,
        `${skill.name} 的熔断器已停止重试。${zh}`,
      )
    : outcome.reason;
  const next =
    wanted && !broken
      ? { kind: 'retry' as const, at: now + retryDelay(retry, failures.at.length) }
      : { kind: 'block' as const };
  return {
    failures,
    retryState: {
      inputs,
      errors: [],
      reason,
      next,
      complaint: outcome.kind === 'failed' ? outcome.detail : en,
    },
  };
}
