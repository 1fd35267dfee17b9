import { agentNameFor, fallbackNameFor } from '../../model/definitions/definitions';
import type { Skill } from '../../model/definitions/skill';
import type { Hold } from '../../model/run/hold';
import type { Wait } from '../../model/run/wait';
import { say } from '../../text/message';
import { personName } from '../../text/person-name';
import { type Spender, reachedBudget } from '../policy/budgets';
import { type Evaluation, type LeafInstance, wakeBy } from './evaluation';

export const spenderAt = ({ path, group, item }: LeafInstance): Spender => ({
  path,
  story: (group.owner.item ?? item)?.path,
});

function pauseOf({ draft, now }: Evaluation, agent: string) {
  const pause = draft.run.providers?.[agent]?.pause;
  return pause && (pause.until ?? Infinity) > now ? pause : undefined;
}

/**
 * Who does the step: its role's fallback, if that would start sooner than its own agent. Nobody, for
 * a step that is built in or that a person did by hand.
 */
export function agentAt(
  evaluation: Evaluation,
  { step, path, group }: LeafInstance,
  skill: Skill,
): string | undefined {
  const { settings, definitions } = evaluation.snapshot;
  const isByHand =
    evaluation.draft.leaf(path).byHand?.codeGeneration === group.owner.codeGeneration;
  if (skill.builtin || isByHand) return undefined;
  const agent = agentNameFor(step, skill, settings, definitions.forcedAgent);
  const fallback = fallbackNameFor(skill, settings, definitions.forcedAgent);
  const pause = pauseOf(evaluation, agent);
  if (!pause || pause.brief || !fallback || !definitions.agents[fallback]) return agent;
  const other = pauseOf(evaluation, fallback);
  return !other || (other.until ?? Infinity) < (pause.until ?? Infinity) ? fallback : agent;
}

/**
 * A person's word that ends the step's attempt too: the run is cancelled or interrupted, or its
 * story stopped.
 */
export function waitWhileStopped({ draft }: Evaluation, instance: LeafInstance): Wait | undefined {
  const { halt } = draft.run;
  if (halt && (halt.kind === 'cancelled' || halt.now) && !instance.step.onRequest) {
    return { kind: 'held', hold: halt };
  }
  const stopped =
    draft.step(spenderAt(instance).story ?? instance.path).stopped ??
    draft.step(instance.item?.path ?? instance.path).stopped;
  if (!stopped) return undefined;
  const { by, taken } = stopped;
  const reason = taken
    ? say(
        `${by} is working on it by hand, on ${taken.branch}`,
        `${personName(by).zh} 正在 ${taken.branch} 上手动处理`,
      )
    : say(`Stopped by ${by}`, `已由 ${personName(by).zh} 停止`);
  return { kind: 'blocked', reason, byPerson: true };
}

function holdOn(evaluation: Evaluation, instance: LeafInstance, skill: Skill): Hold | undefined {
  const { halt } = evaluation.draft.run;
  if (halt && !instance.step.onRequest) return halt;
  const agent = agentAt(evaluation, instance, skill);
  if (agent === undefined) return undefined;
  const pause = pauseOf(evaluation, agent);
  const paused = pause && {
    kind: 'provider' as const,
    agent,
    cause: pause.cause,
    until: pause.until,
  };
  return (
    reachedBudget(evaluation.draft, evaluation.snapshot.settings.budget, spenderAt(instance)) ??
    paused
  );
}

/** What keeps a step from starting that otherwise could. Attempts under way are left to finish. */
export function waitWhileHeld(
  evaluation: Evaluation,
  instance: LeafInstance,
  skill: Skill,
): Wait | undefined {
  const hold = holdOn(evaluation, instance, skill);
  if (!hold) return undefined;
  if (hold.kind === 'provider') evaluation.holds.set(`provider ${hold.agent}`, hold);
  if (hold.kind === 'budget') evaluation.holds.set(`budget ${hold.path}`, hold);
  if (hold.kind === 'provider' && hold.until !== undefined) wakeBy(evaluation, hold.until);
  return { kind: 'held', hold };
}
