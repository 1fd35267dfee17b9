import type { OriginAddress } from '../../git/address';
import { withoutCopies } from '../../git/draft';
import type { Transfer } from '../../git/git';
import { fetchBranch, pushBranch } from '../../git/origin';
import type { Outcome } from '../../model/run/outcome';
import { runTrailer } from '../../stories/commit-message';
import { say } from '../../text/message';
import type { Control } from '../core/control';
import type { LiveRun } from '../core/live-run';

export type Pass = Extract<Outcome, { kind: 'passed' }>;

export const checkedCommit = (run: LiveRun, { code, candidate }: Pass): string =>
  code?.head ?? candidate ?? run.snapshot.state.head;

/** The tip of the run's branch, with the run's own commits in place of a draft's. */
export async function withoutDraft(control: Control, run: LiveRun, tip: string): Promise<string> {
  if (!run.snapshot.settings.draft_pull_request) return tip;
  return withoutCopies(control.repositoryOf(run.projectId), tip, {
    head: run.snapshot.state.head,
    since: run.origin.startCommit,
    trailer: runTrailer(run.id),
  });
}

/**
 * Puts a commit on the run's branch. It replaces what is there only if all of that is in the history
 * of `covers`; anything else, such as what a person pushed meanwhile, is never lost.
 */
export async function pushRunBranch(
  control: Control,
  origin: OriginAddress,
  run: LiveRun,
  { commit, covers }: { commit: string; covers: string },
): Promise<Transfer> {
  const repository = control.repositoryOf(run.projectId);
  const found = await fetchBranch(repository, origin, run.branch);
  if (found.kind === 'refused') return found;
  const theirs = found.tip && (await withoutDraft(control, run, found.tip));
  const isTakenIn = theirs && (await repository.isAncestor(theirs, covers));
  return pushBranch(repository, origin, run.branch, {
    to: commit,
    since: run.origin.startCommit,
    replacing: isTakenIn ? found.tip : undefined,
  });
}

export function replaceRunBranch(
  control: Control,
  origin: OriginAddress,
  run: LiveRun,
  checked: Pass,
): Promise<Transfer> {
  const commit = checkedCommit(run, checked);
  return pushRunBranch(control, origin, run, { commit, covers: checked.candidate ?? commit });
}

export async function deliverBranch(
  control: Control,
  origin: OriginAddress,
  run: LiveRun,
  checked: Pass,
): Promise<Outcome> {
  const pushed = await replaceRunBranch(control, origin, run, checked);
  if (pushed.kind === 'refused') {
    return {
      kind: 'stuck',
      reason: say(
        `Git could not push ${run.branch}. Clear what is in the way, then resume.\n${pushed.reason}`,
        `Git 无法推送 ${run.branch}。请排除阻碍后继续。\n${pushed.reason}`,
      ),
    };
  }
  return checked;
}
