import type { OriginAddress } from '../../git/address';
import type { Transfer } from '../../git/git';
import { fetchBranch, pushBranch } from '../../git/origin';
import type { Outcome } from '../../model/run/outcome';
import { say } from '../../text/message';
import type { Control } from '../core/control';
import type { LiveRun } from '../core/live-run';

export type Pass = Extract<Outcome, { kind: 'passed' }>;

export const checkedCommit = (run: LiveRun, { code, candidate }: Pass): string =>
  code?.head ?? candidate ?? run.snapshot.state.head;

/**
 * Puts the checked commit on the run's branch. It replaces what is there only if all of that went
 * into the commit; anything else, such as what a person pushed meanwhile, is never lost.
 */
export async function replaceRunBranch(
  control: Control,
  origin: OriginAddress,
  run: LiveRun,
  checked: Pass,
): Promise<Transfer> {
  const repository = control.repositoryOf(run.projectId);
  const commit = checkedCommit(run, checked);
  const found = await fetchBranch(repository, origin, run.branch);
  if (found.kind === 'refused') return found;
  const isTakenIn =
    found.tip && (await repository.isAncestor(found.tip, checked.candidate ?? commit));
  return pushBranch(repository, origin, run.branch, {
    to: commit,
    since: run.origin.startCommit,
    replacing: isTakenIn ? found.tip : undefined,
  });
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
