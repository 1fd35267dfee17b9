import { nodesOf } from '../../engine/state';
import { trailTo } from '../../engine/step-state';
import { skillOf } from '../../model/definitions/definitions';
import type { Actor, Control } from '../core/control';
import type { LiveRun } from '../core/live-run';
import type { RunUpdate } from '../runs/change-run';
import { type Retry, retryOf, steer } from '../runs/steering';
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

/** Like a rejection, a retry takes the story's open comments to the agent that does it again. */
export const retryStep = (control: Control, actor: Actor, retry: Retry): Promise<void> =>
  steer(control, retry.runId, async (run, tx) => {
    const update = retryOf(run, actor, retry);
    const path = makerRedone(run, update);
    if (path === undefined) return update;
    const note = await attachComments(tx, { runId: run.id, path }, retry.note ?? '');
    return note ? retryOf(run, actor, { ...retry, note }) : update;
  });
