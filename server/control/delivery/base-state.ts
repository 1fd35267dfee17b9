import { combine } from '../../git/merge';
import { bridgeTo } from '../../git/own-changes';
import type { Control } from '../core/control';
import { loadRun } from '../core/live-run';
import { fetchBase } from '../projects/base-tip';
import { getProject } from '../projects/projects';

type BaseState = { kind: 'same' | 'gone' } | { kind: 'moved'; conflicts: string[] };

/** Whether the base branch has changed since the run last took it in, and whether it still merges. */
export async function baseState(control: Control, runId: string): Promise<BaseState> {
  const { projectId, origin, snapshot, status } = await loadRun(control, runId);
  if (status === 'done' || status === 'cancelled') return { kind: 'same' };
  const base = await fetchBase(control, await getProject(control, projectId), origin.baseBranch);
  if (!base) return { kind: (origin.unborn ?? origin.blank) ? 'same' : 'gone' };

  const repository = control.repositoryOf(projectId);
  const { author, startCommit, baseCommit: firstBase = startCommit } = origin;
  const { head } = snapshot.state;
  const bridge = await bridgeTo(repository, { base, firstBase, head }, author);
  if (bridge.isTakenIn) return { kind: 'same' };
  const { conflicts } = await combine(repository, head, bridge.commit, {
    message: 'Trial',
    author,
  });
  return { kind: 'moved', conflicts };
}
