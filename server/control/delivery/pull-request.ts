import { findHosted, forgeFailure } from '../../forges';
import { pushBranch } from '../../git/origin';
import { RUN_REPORT } from '../../model/run/artifacts';
import type { Outcome } from '../../model/run/outcome';
import type { Project } from '../../store/database';
import { say } from '../../text/message';
import type { Control } from '../core/control';
import type { LiveRun } from '../core/live-run';
import { masked } from '../projects/integration-secrets';
import { connectForge, hostedAt } from './connect';

type Pass = Extract<Outcome, { kind: 'passed' }>;

export function deliversByPullRequest(
  { kind, location }: Project,
  { snapshot: { settings } }: LiveRun,
): boolean {
  return settings.delivery
    ? settings.delivery === 'pull_request'
    : kind === 'remote' && findHosted(location) !== undefined;
}

/** The newest report of each run that delivered on the branch: the first, then its follow-ups. */
async function describe(
  control: Control,
  { id, projectId, branch }: LiveRun,
): Promise<{ title: string; body: string }> {
  const { db, blobs } = control;
  const runs = await db.run.findMany({
    where: { projectId, branch, OR: [{ id }, { pullRequest: { not: null } }] },
    orderBy: { createdAt: 'asc' },
    select: { id: true, title: true },
  });
  const parts = runs.map(async ({ id: runId }) => {
    const report = await db.artifact.findFirst({
      where: { runId, name: RUN_REPORT, usable: true },
      orderBy: { id: 'desc' },
    });
    return `${report ? (await blobs.read(report.hash)).toString() : ''}\n\n[Story Harness](${control.runUrl(runId)})`.trim();
  });
  return {
    title: await masked(control, projectId, runs[0]?.title ?? branch),
    body: await masked(control, projectId, (await Promise.all(parts)).join('\n\n---\n\n')),
  };
}

/**
 * Pushes the run's branch, and opens or updates its pull request. The base branch is left alone.
 */
export async function deliverPullRequest(
  control: Control,
  project: Project,
  run: LiveRun,
  checked: Pass,
): Promise<Outcome> {
  const repository = control.repositoryOf(project.id);
  const commit = checked.candidate ?? run.snapshot.state.head;
  if (checked.code?.base === commit) return checked;
  const pushed = await pushBranch(
    repository,
    { kind: 'remote', location: await hostedAt(project) },
    commit,
    run.branch,
  );
  if (pushed.kind === 'refused') {
    return {
      kind: 'stuck',
      reason: say(
        `Git could not push ${run.branch}. Clear what is in the way, then resume.\n${pushed.reason}`,
        `Git 无法推送 ${run.branch}。请排除阻碍后继续。\n${pushed.reason}`,
      ),
    };
  }
  try {
    const { client } = await connectForge(control, project);
    const { url } = await client.propose({
      branch: run.branch,
      base: run.origin.baseBranch,
      ...(await describe(control, run)),
    });
    await control.db.run.updateMany({ where: { id: run.id }, data: { pullRequest: url } });
    return { ...checked, outputs: { ...checked.outputs, pull_request: url } };
  } catch (error) {
    return forgeFailure(error);
  }
}
