import { fetchBranch, moveBranch } from '../../git/origin';
import { withUpstream } from '../../git/upstream';
import type { Outcome } from '../../model/run/outcome';
import { EARLY_DELIVERY } from '../../model/run/step-path';
import type { Delivery } from '../../model/settings/delivery';
import type { Project } from '../../store/database';
import { oneAtATime } from '../../system/one-at-a-time';
import { say } from '../../text/message';
import type { Control } from '../core/control';
import type { LiveRun } from '../core/live-run';
import { publishBranch } from '../runs/publish';
import { deliverPullRequest } from './pull-request';
import { type Pass, checkedCommit, deliverBranch, replaceRunBranch } from './run-branch';
import { deliveryOf } from './ways';

async function deliverToBase(
  control: Control,
  project: Project,
  run: LiveRun,
  checked: Pass,
): Promise<Outcome> {
  const repository = control.repositoryOf(project.id);
  const { baseBranch, startCommit, blank, unborn = blank } = run.origin;
  const commit = checkedCommit(run, checked);
  const refused = (reason: string): Outcome => ({
    kind: 'stuck',
    reason: say(
      `Git refused to move ${baseBranch}. The work is safe on ${run.branch}. Clear what is in the way, then resume.\n${reason}`,
      `Git 拒绝更新 ${baseBranch}。成果已保存在 ${run.branch}。请排除阻碍后继续。\n${reason}`,
    ),
  });
  const moved: Outcome = {
    kind: 'error',
    error: 'outdated',
    reason: say(`${baseBranch} moved during delivery.`, `${baseBranch} 在交付期间有了新提交。`),
  };
  const isAsChecked = async (tip?: string): Promise<boolean> =>
    tip
      ? [tip, await withUpstream(repository, project, baseBranch, tip)].includes(
          checked.code?.base ?? '',
        )
      : unborn;

  if (project.kind === 'remote') {
    const published = await replaceRunBranch(control, project, run, checked);
    if (published.kind === 'refused') return refused(published.reason);
  }
  const base = await fetchBranch(repository, project, baseBranch);
  if (base.kind === 'refused') return refused(base.reason);
  if (base.tip === commit) return checked;
  // Also a base that went back: a fast-forward would return what was taken out of it.
  if (!(await isAsChecked(base.tip))) return moved;
  const move = { from: base.tip, to: commit, since: startCommit };
  const transfer = await moveBranch(repository, project, baseBranch, move);
  if (transfer.kind === 'done') return checked;
  const now = await fetchBranch(repository, project, baseBranch);
  return now.kind === 'fetched' && now.tip !== base.tip ? moved : refused(transfer.reason);
}

const WAYS: Record<Delivery, typeof deliverPullRequest> = {
  base_branch: (control, project, run, checked) =>
    oneAtATime(`delivery ${project.location}`, () => deliverToBase(control, project, run, checked)),
  branch: deliverBranch,
  pull_request: deliverPullRequest,
};

/**
 * Hands over a checked commit. Doing it twice is harmless. Unless stories are still under way, the
 * run's branch then holds what was delivered, and no working commit.
 */
export async function deliver(
  control: Control,
  run: LiveRun,
  path: string,
  checked: Pass,
): Promise<Outcome> {
  const project = await control.db.project.findUniqueOrThrow({ where: { id: run.projectId } });
  const isEarly = path === EARLY_DELIVERY;
  const deliverBy = WAYS[await deliveryOf(project, run)];
  const outcome = await oneAtATime(`branch of ${run.id}`, () =>
    deliverBy(control, project, run, checked, isEarly),
  );
  if (outcome.kind !== 'passed' || isEarly) return outcome;
  if (project.kind === 'local') {
    await publishBranch(control, run.id);
    if ((await replaceRunBranch(control, project, run, checked)).kind === 'refused') return outcome;
  }
  return { ...outcome, candidate: checkedCommit(run, checked) };
}
