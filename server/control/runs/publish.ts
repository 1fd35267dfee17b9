import type { Transfer } from '../../git/git';
import { fetchBranch, moveBranch, pushBranch } from '../../git/origin';
import type { Repository } from '../../git/repository';
import type { Origin } from '../../model/protocol/job';
import { runBranchCopy } from '../../model/run/branch-names';
import type { Project } from '../../store/database';
import { errorText } from '../../text/message';
import type { Control } from '../core/control';

/**
 * Brings the run's branch up to its head: on the server, and in a local repository. Resolves once
 * that is tried.
 */
export function publishBranch(control: Control, runId: string): Promise<void> {
  const push = (control.pushes.get(runId) ?? Promise.resolve())
    .then(() => pushIfOwed(control, runId))
    .catch((error: unknown) =>
      console.error(`The branch of run ${runId} was not published: ${errorText(error)}`),
    )
    .finally(() => control.pushes.get(runId) === push && control.pushes.delete(runId));
  control.pushes.set(runId, push);
  return push;
}

/**
 * A branch that the user has checked out is moved with its files. If it cannot be moved at all, the
 * head goes on a branch beside it, for them to merge.
 */
async function pushToCheckout(
  repository: Repository,
  project: Project,
  { id, branch }: { id: string; branch: string },
  move: { to: string; since: string },
): Promise<Transfer> {
  const pushed = await pushBranch(repository, project, branch, move);
  if (pushed.kind === 'done') return pushed;
  const found = await fetchBranch(repository, project, branch);
  if (found.kind === 'refused' || !found.tip) return pushed;
  if (await repository.isAncestor(move.to, found.tip)) return { kind: 'done' };
  const moved = await moveBranch(repository, project, branch, { ...move, from: found.tip });
  if (moved.kind === 'refused') await pushBranch(repository, project, runBranchCopy(id), move);
  return moved;
}

async function pushIfOwed(control: Control, id: string): Promise<void> {
  const run = await control.db.run.findUnique({
    where: { id },
    select: { head: true, publishedHead: true, branch: true, origin: true, project: true },
  });
  if (!run || run.head === run.publishedHead) return;
  const { head, branch, project } = run;
  const repository = control.repositoryOf(project.id);
  await repository.setRef(`refs/heads/${branch}`, head);
  const move = { to: head, since: (run.origin as unknown as Origin).startCommit };
  const transfer =
    project.kind === 'local'
      ? await pushToCheckout(repository, project, { id, branch }, move)
      : undefined;
  const data =
    transfer?.kind === 'refused'
      ? { publishError: transfer.reason }
      : { publishedHead: head, publishError: null };
  await control.db.run.updateMany({ where: { id }, data });
}
