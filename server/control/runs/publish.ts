import { pushBranch } from '../../git/origin';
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

async function pushIfOwed(control: Control, id: string): Promise<void> {
  const run = await control.db.run.findUnique({
    where: { id },
    select: { head: true, publishedHead: true, branch: true, project: true },
  });
  if (!run || run.head === run.publishedHead) return;
  const { head, branch, project } = run;
  const repository = control.repositoryOf(project.id);
  await repository.setRef(`refs/heads/${branch}`, head);
  const transfer =
    project.kind === 'local' ? await pushBranch(repository, project, head, branch) : undefined;
  const data =
    transfer?.kind === 'refused'
      ? { publishError: transfer.reason }
      : { publishedHead: head, publishError: null };
  await control.db.run.updateMany({ where: { id }, data });
}
