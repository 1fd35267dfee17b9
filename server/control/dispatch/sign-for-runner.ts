import { changesIn } from '../../git/own-changes';
import { committer, isSigned, signsCommits } from '../../git/sign';
import { LOCAL_RUNNER } from '../../model/protocol/runner';
import type { Outcome } from '../../model/run/outcome';
import type { Control } from '../core/control';
import type { LiveRun } from '../core/live-run';

/**
 * A remote runner has no signing key, so the commits that it made for delivery are made again here,
 * with the same files. Any other outcome stays as it is.
 */
export async function signForRunner(
  control: Control,
  { projectId, origin }: LiveRun,
  attemptId: string,
  outcome: Outcome,
): Promise<Outcome> {
  if (outcome.kind !== 'passed' || !outcome.code || !outcome.candidate) return outcome;
  if (await control.db.attempt.count({ where: { id: attemptId, runnerId: LOCAL_RUNNER } })) {
    return outcome;
  }
  const cwd = origin.userGit?.signsIn;
  if (!cwd || !(await signsCommits(cwd))) return outcome;
  const repository = control.repositoryOf(projectId);
  const { base, head } = outcome.code;
  let unsigned: string | undefined;
  const make = await committer(repository, cwd, (reason) => (unsigned = reason));

  const changes = await changesIn(repository, [
    '--first-parent',
    head,
    `^${base}`,
    `^${origin.startCommit}`,
  ]);
  let tip = changes[0]?.parents[0] ?? head;
  for (const change of changes) {
    const isInPlace = change.parents[0] === tip && (await isSigned(repository, change.commit));
    tip = isInPlace
      ? change.commit
      : await make({ ...change, parents: change.parents.with(0, tip) });
  }
  if (unsigned) return { ...outcome, outputs: { ...outcome.outputs, unsigned } };
  if (tip === head) return outcome;

  // With the signed commits for its first parent, the next integration keeps them.
  const candidate = await repository.commit({
    tree: await repository.treeOf(tip),
    parents: [tip, outcome.candidate],
    message: `Merge branch '${origin.baseBranch}'`,
    author: origin.author,
  });
  await repository.setRef(`refs/attempts/${attemptId}`, candidate);
  return {
    ...outcome,
    candidate,
    code: { base, head: tip },
    outputs: { ...outcome.outputs, commit: tip },
  };
}
