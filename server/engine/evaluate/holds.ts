import { agentNameFor } from '../../model/definitions/definitions';
import type { Skill } from '../../model/definitions/skill';
import type { Hold } from '../../model/run/hold';
import type { Wait } from '../../model/run/wait';
import { say } from '../../text/message';
import { type Spender, reachedBudget } from '../policy/budgets';
import { type Evaluation, type LeafInstance, wakeBy } from './evaluation';

export const spenderAt = ({ path, group, item }: LeafInstance): Spender => ({
  path,
  story: (group.owner.item ?? item)?.path,
});

/** Who does the step. Nobody, for one that is built in or that a person did by hand. */
export function agentAt(
  { snapshot: { settings, definitions }, draft }: Evaluation,
  { step, path, group }: LeafInstance,
  skill: Skill,
): string | undefined {
  return skill.builtin || draft.leaf(path).byHand?.codeGeneration === group.owner.codeGeneration
    ? undefined
    : agentNameFor(step, skill, settings, definitions.forcedAgent);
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
        `${by} 正在 ${taken.branch} 上手动处理`,
      )
    : say(`Stopped by ${by}`, `已由 ${by} 停止`);
  return { kind: 'blocked', reason, byPerson: true };
}

function holdOn(evaluation: Evaluation, instance: LeafInstance, skill: Skill): Hold | undefined {
  const { halt, providers } = evaluation.draft.run;
  if (halt && !instance.step.onRequest) return halt;
  const agent = agentAt(evaluation, instance, skill);
  if (agent === undefined) return undefined;
  const pause = providers?.[agent]?.pause;
  const paused =
    pause && (pause.until ?? Infinity) > evaluation.now
      ? { kind: 'provider' as const, agent, ...pause }
      : undefined;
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
