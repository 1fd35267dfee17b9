import { editTree } from '../../git/edit-files';
import { mergeCommits } from '../../git/merge';
import { fileEditSchema } from '../../model/definitions/file-edit';
import type { Landing } from '../../model/protocol/job';
import type { Merge, Outcome } from '../../model/run/outcome';
import { type Attempt, keepCommit } from '../attempt/context';
import { protectedChanged } from '../audit/faults';
import { brokenAgain } from '../checks/broken-again';
import { judgeByChecks } from '../checks/checks';
import { refusedAmong } from '../policy/paths';
import { resolveConflicts } from '../workspace/lock-files';
import { conflictIn } from './sync';

/**
 * The merge with the harness's own edits in it. They are made here, in the queue's order, so that
 * they never conflict.
 */
async function withEdits(
  { job, repository }: Attempt,
  merged: string,
  onto: string,
  { head, subject, at, edits }: Landing,
): Promise<string> {
  if (!edits) return merged;
  const tree = await editTree(repository, merged, fileEditSchema.array().parse(edits));
  return repository.commit({
    tree,
    parents: [onto, head],
    message: subject,
    author: job.origin.author,
    at,
  });
}

/** A workflow need not have an audit, and no landing may touch these. */
async function protectedFault({ job, repository }: Attempt, from: string, to: string) {
  const protect = job.settings.protected ?? [];
  return protectedChanged(refusedAmong(await repository.changedFiles(from, to), { protect }))[0];
}

/**
 * Makes and checks a candidate for the run's head, on top of the candidates ahead of it in the
 * queue.
 */
export async function land(attempt: Attempt): Promise<Outcome> {
  const { job, repository } = attempt;
  const { runHead, queue, code } = job.task.source;
  const merge = (onto: string, { head, subject, at }: Landing) =>
    mergeCommits(repository, onto, head, { message: subject, author: job.origin.author, at });

  let onto = runHead;
  // One that cannot be merged as it is leaves a gap, and then gets a verdict of its own.
  let merges: Merge[] = [];
  for (const ahead of queue.slice(0, -1)) {
    const { commit, conflicts } = await merge(onto, ahead);
    const candidate = conflicts.length === 0 ? await withEdits(attempt, commit, onto, ahead) : onto;
    const isSound = conflicts.length === 0 && !(await protectedFault(attempt, onto, commit));
    merges = isSound ? [...merges, { onto, head: ahead.head, candidate }] : [];
    onto = candidate;
  }
  const own = queue.at(-1);
  if (!own || (own.head === code?.base && !own.edits)) {
    return { kind: 'passed', outputs: {}, onto, candidate: onto };
  }
  const forbidden = await protectedFault(attempt, code?.base ?? own.head, own.head);
  if (forbidden) {
    return {
      kind: 'failed',
      outputs: {},
      onto,
      reason: forbidden.reason,
      detail: `${forbidden.reason.en}.\n${forbidden.remedy}`,
    };
  }
  const { commit: merged, conflicts } = await resolveConflicts(attempt, await merge(onto, own), {
    message: own.subject,
    author: job.origin.author,
    at: own.at,
  });
  if (conflicts.length > 0) return { ...conflictIn(conflicts), onto };

  const commit = await withEdits(attempt, merged, onto, own);
  const candidate = { base: onto, head: commit };
  const [outcome] = await Promise.all([
    judgeByChecks(attempt, candidate),
    keepCommit(attempt, commit),
  ]);
  if (outcome.kind === 'passed') {
    for (const before of new Set([runHead, onto])) {
      const failure = await brokenAgain(attempt, before, { candidate, outputs: outcome.outputs });
      if (failure) return { ...failure, onto };
    }
    merges.push({ onto, head: own.head, candidate: commit });
    return { ...outcome, candidate: commit, onto, merges };
  }
  return {
    ...outcome,
    onto,
    detail: `The change fails the whole of the checks, together with the work that has landed since, which is now merged into your workspace.\n\n${outcome.detail}`,
  };
}
