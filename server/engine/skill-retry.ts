import { say } from '../model/message';
import type { Outcome } from '../model/outcome';
import type { Skill } from '../model/skill';
import type { Retry, RetryCause } from '../model/skill-options';
import type { NodeState, RunState } from './state';

const LONGEST_DELAY_MS = 3_600_000;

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
  return Math.min(LONGEST_DELAY_MS, Math.round(base_delay * factor * 1000));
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
): Pick<NodeState, 'failures' | 'setback'> | undefined {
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
    setback: {
      inputs,
      errors: [],
      reason,
      next,
      complaint: outcome.kind === 'failed' ? outcome.detail : en,
    },
  };
}
