import { nodesOf } from '../../engine/state';
import { type StepState, trailTo } from '../../engine/step-state';
import { skillOf } from '../../model/definitions/definitions';
import { allSteps } from '../../model/definitions/workflow';
import type { Actor, Control } from '../core/control';
import type { LiveRun } from '../core/live-run';
import type { RunUpdate } from '../runs/change-run';
import { takeMendedBase } from '../runs/mended-base';
import { type Retry, redoTarget, retryOf, steer } from '../runs/steering';
import { attachComments } from './comments';

/** The step of a story that a retry sends an agent back to, unless that step only judges work. */
function makerRedone({ decision, snapshot }: LiveRun, { change }: RunUpdate): string | undefined {
  const notesAt = (path: string): number => nodesOf(snapshot.state).step(path).notes?.length ?? 0;
  return [...(change?.nodes ?? [])].find(([path, node]) => {
    const trail = trailTo(decision.steps, path);
    const step = trail.at(-1)?.step;
    const isTold = 'notes' in node && (node.notes?.length ?? 0) > notesAt(path);
    const isJudge = step?.on_fail !== undefined && step.on_fail.to !== step.id;
    const isMaker = step && !isJudge && !skillOf(snapshot.definitions, step)?.builtin;
    return isTold && isMaker && trail.some(({ item }) => item);
  })?.[0];
}

/**
 * What can move a blocked step: a `note` to the agent that a retry starts, only letting it
 * `carryOn`, another way of `delivery`, or a change that a person makes `byHand`.
 */
export type Remedy = 'note' | 'carryOn' | 'delivery' | 'byHand';

export function remedyFor({ decision, snapshot }: LiveRun, blocked: StepState): Remedy {
  const { definitions } = snapshot;
  const isStopped = blocked.wait?.kind === 'blocked' && blocked.wait.byPerson;
  const path = isStopped || blocked.failure !== undefined ? redoTarget(blocked) : blocked.path;
  const redone = trailTo(decision.steps, path).at(-1)?.step ?? blocked.step;
  const skills = allSteps([redone]).map((step) => skillOf(definitions, step));
  if (skills.some((skill) => skill && !skill.builtin)) return 'note';
  if (isStopped) return 'carryOn';
  return skillOf(definitions, redone)?.effect === 'deliver' ? 'delivery' : 'byHand';
}

/** Like a rejection, a retry takes the story's open comments to the agent that does it again. */
export async function retryStep(control: Control, actor: Actor, retry: Retry): Promise<void> {
  await takeMendedBase(control, retry.runId);
  await steer(control, retry.runId, async (run, tx) => {
    const update = retryOf(run, actor, retry);
    const path = makerRedone(run, update);
    if (path === undefined) return update;
    const note = await attachComments(tx, { runId: run.id, path }, retry.note ?? '');
    return note ? retryOf(run, actor, { ...retry, note }) : update;
  });
}
