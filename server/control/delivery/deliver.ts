import { fastForward, fetchBranch, pushBranch } from '../../git/origin';
import type { Outcome } from '../../model/run/outcome';
import { say } from '../../text/message';
import type { Control } from '../core/control';
import type { LiveRun } from '../core/live-run';
import { deliverPullRequest, deliversByPullRequest } from './pull-request';

/**
 * Fast-forwards the base branch to a checked commit, or proposes it in a pull request. Doing it
 * twice is harmless.
 */
export async function deliver(
  control: Control,
  run: LiveRun,
  checked: Extract<Outcome, { kind: 'passed' }>,
): Promise<Outcome> {
  const project = await control.db.project.findUniqueOrThrow({ where: { id: run.projectId } });
  if (deliversByPullRequest(project, run)) {
    return deliverPullRequest(control, project, run, checked);
  }
  const repository = control.repositoryOf(project.id);
  const { baseBranch } = run.origin;
  const commit = checked.candidate ?? run.snapshot.state.head;

  const published =
    project.kind === 'remote'
      ? await pushBranch(repository, project, commit, run.branch)
      : undefined;
  const transfer =
    published?.kind === 'refused'
      ? published
      : await fastForward(repository, project, commit, baseBranch);
  if (transfer.kind === 'done') return checked;

  const base = await fetchBranch(repository, project, baseBranch);
  if (base.kind === 'fetched' && base.tip && !(await repository.isAncestor(base.tip, commit))) {
    return {
      kind: 'error',
      error: 'outdated',
      reason: say(`${baseBranch} moved during delivery.`, `${baseBranch} 在交付期间有了新提交。`),
    };
  }
  return {
    kind: 'stuck',
    reason: say(
      `Git refused to move ${baseBranch}. The work is safe on ${run.branch}. Clear what is in the way, then resume.\n${transfer.reason}`,
      `Git 拒绝更新 ${baseBranch}。成果已保存在 ${run.branch}。请排除阻碍后继续。\n${transfer.reason}`,
    ),
  };
}
