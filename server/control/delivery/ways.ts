import { folderOf } from '../../git/address';
import { type Person, holdsRole } from '../../model/people/access';
import { ROOT } from '../../model/run/step-path';
import { DELIVERIES, type Delivery } from '../../model/settings/delivery';
import type { Project } from '../../store/database';
import { say } from '../../text/message';
import { Refusal } from '../../text/refusal';
import type { Control } from '../core/control';
import { type LiveRun, loadRun } from '../core/live-run';
import { getProject } from '../projects/projects';
import { steer } from '../runs/steering';
import { forgeOf, reachableForge } from './connect';

export async function deliveryOf(project: Project, { snapshot }: LiveRun): Promise<Delivery> {
  if (snapshot.settings.delivery) return snapshot.settings.delivery;
  if (project.kind === 'local' || folderOf(project)) return 'base_branch';
  // An unknown host may have reviews too, which a push to the base branch would go around.
  return (await forgeOf(project)) ? 'pull_request' : 'branch';
}

/** Only a run that is done is asked about: finding its forge may start a process. */
export async function staysOnBranch(control: Control, run: LiveRun): Promise<boolean> {
  if (run.status !== 'done') return run.snapshot.settings.delivery === 'branch';
  return (await deliveryOf(await getProject(control, run.projectId), run)) === 'branch';
}

/** How the run is to be delivered, and the ways that this person could choose. */
export async function waysToDeliver(control: Control, actor: Person, runId: string) {
  const run = await loadRun(control, runId);
  const project = await getProject(control, run.projectId);
  const chosen = await deliveryOf(project, run);
  const isPossible: Record<Delivery, boolean> = {
    branch: true,
    pull_request: (await reachableForge(control, project)) !== undefined,
    // It would take the work past a review that the project asks for.
    base_branch: holdsRole(actor, project.id, 'admin'),
  };
  // A draft, an early delivery, or the run that this one follows up has opened it.
  const withPullRequest = await control.db.run.count({
    where: { projectId: project.id, branch: run.branch, pullRequest: { not: null } },
  });
  return {
    chosen,
    possible: DELIVERIES.filter((way) => way === chosen || isPossible[way]),
    hasPullRequest: withPullRequest > 0,
  };
}

export async function chooseDelivery(
  control: Control,
  actor: Person,
  { runId, delivery }: { runId: string; delivery: Delivery },
): Promise<void> {
  const { possible } = await waysToDeliver(control, actor, runId);
  if (!possible.includes(delivery)) {
    throw new Refusal(
      say(
        `You can deliver this run as: ${possible.join(', ')}. A pull request needs a forge and its token, and only an admin can choose the base branch.`,
        `你可选择的交付方式：${possible.join('、')}。拉取请求需要代码托管平台及其令牌；只有管理员可以选择基础分支。`,
      ),
    );
  }
  await steer(control, runId, ({ snapshot }) => ({
    settings: { ...snapshot.settings, delivery },
    events: [{ type: 'deliveryChosen', path: ROOT, by: actor.name, text: delivery }],
  }));
}
