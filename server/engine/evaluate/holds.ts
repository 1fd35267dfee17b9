import { agentNameFor } from '../../model/definitions/definitions';
import type { Skill } from '../../model/definitions/skill';
import type { Hold } from '../../model/run/hold';
import { EARLY_DELIVERY, ROOT } from '../../model/run/step-path';
import type { Wait } from '../../model/run/wait';
import { say } from '../../text/message';
import { type Spender, reachedBudget } from '../policy/budgets';
import { type Place, type Walk, wakeBy } from './evaluation';

export const spenderAt = ({ path, frame, item }: Place): Spender => ({
  path,
  story: (frame.owner.item ?? item)?.path,
});

/** Who does the step. Nobody, for one that is built in or that a person did by hand. */
export function agentAt(
  { snapshot: { settings, definitions }, draft }: Walk,
  { step, path, frame }: Place,
  skill: Skill,
): string | undefined {
  return skill.builtin || draft.node(path).byHand?.lineage === frame.owner.lineage
    ? undefined
    : agentNameFor(step, skill, settings, definitions.forcedAgent);
}

/** A person's word that ends the step's attempt too: the run is cancelled or interrupted, or its story stopped. */
export function waitWhileStopped({ draft }: Walk, place: Place): Wait | undefined {
  const { halt } = draft.node(ROOT);
  if (halt && (halt.kind === 'cancelled' || halt.now) && place.path !== EARLY_DELIVERY) {
    return { kind: 'held', hold: halt };
  }
  const stopped =
    draft.node(spenderAt(place).story ?? place.path).stopped ??
    draft.node(place.item?.path ?? place.path).stopped;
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

function holdOn(walk: Walk, place: Place, skill: Skill): Hold | undefined {
  const { halt, providers } = walk.draft.node(ROOT);
  if (halt && place.path !== EARLY_DELIVERY) return halt;
  const agent = agentAt(walk, place, skill);
  if (agent === undefined) return undefined;
  const pause = providers?.[agent]?.pause;
  const paused =
    pause && (pause.until ?? Infinity) > walk.now
      ? { kind: 'provider' as const, agent, ...pause }
      : undefined;
  return reachedBudget(walk.draft, walk.snapshot.settings.budget, spenderAt(place)) ?? paused;
}

/** What keeps a step from starting that otherwise could. Attempts under way are left to finish. */
export function waitWhileHeld(walk: Walk, place: Place, skill: Skill): Wait | undefined {
  const hold = holdOn(walk, place, skill);
  if (!hold) return undefined;
  if (hold.kind === 'provider') walk.holds.set(`provider ${hold.agent}`, hold);
  if (hold.kind === 'budget') walk.holds.set(`budget ${hold.path}`, hold);
  if (hold.kind === 'provider' && hold.until !== undefined) wakeBy(walk, hold.until);
  return { kind: 'held', hold };
}
