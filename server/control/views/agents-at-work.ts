import { nodesOf } from '../../engine/state';
import { descendants } from '../../engine/step-state';
import { skillOf } from '../../model/definitions/definitions';
import type { Control } from '../core/control';
import { loadRun } from '../core/live-run';

/** The attempts in which an agent is at work now, for following their logs. */
export async function agentsAtWork(control: Control, runId: string) {
  const { decision, snapshot } = await loadRun(control, runId);
  return [...descendants(decision.steps)].flatMap(({ status, step, path }) => {
    const skill = status === 'running' ? skillOf(snapshot.definitions, step) : undefined;
    const attempt = skill && !skill.builtin && nodesOf(snapshot.state).leaf(path).attempt;
    return attempt ? [{ attemptId: attempt.id, path }] : [];
  });
}
