import { forgeFailure } from '../../forges';
import { RUN_REPORT } from '../../model/run/artifacts';
import type { Outcome } from '../../model/run/outcome';
import type { Project } from '../../store/database';
import { afterTheProof, plainLine, withoutTitle } from '../../stories/report';
import { formatDollars } from '../../text/money';
import type { Control } from '../core/control';
import { type LiveRun, loadRun } from '../core/live-run';
import { masked } from '../projects/integration-secrets';
import { connectForge, hostedAt } from './connect';
import { issueLine } from './issue-run';
import { type Pass, checkedCommit, deliverBranch } from './run-branch';
import { screenshotSection } from './screenshots';
import { commitsToStack, proposeStack } from './stack';

/** The newest report of each run that delivered on the branch: the first, then its follow-ups. */
async function describe(
  control: Control,
  { id, projectId, branch }: LiveRun,
  picturesOf?: (run: LiveRun) => Promise<string>,
): Promise<{ title: string; body: string }> {
  const { db, blobs } = control;
  const runs = await db.run.findMany({
    where: { projectId, branch, OR: [{ id }, { pullRequest: { not: null } }] },
    orderBy: { createdAt: 'asc' },
    select: { id: true, title: true },
  });
  const parts = runs.map(async ({ id: runId, title }, index) => {
    const report = await db.artifact.findFirst({
      where: { runId, name: RUN_REPORT, usable: true },
      orderBy: { id: 'desc' },
    });
    const { costUsd } = (await db.attempt.aggregate({ where: { runId }, _sum: { costUsd: true } }))
      ._sum;
    const cost = costUsd ? ` · US${formatDollars(costUsd)}` : '';
    const text = report ? withoutTitle((await blobs.read(report.hash)).toString()) : '';
    const run = await loadRun(control, runId);
    const link = `[Story Harness](${control.runUrl(runId)})${cost}`;
    const app = run.snapshot.settings.preview
      ? ` · [Open the app](${control.runUrl(runId)}/app)`
      : '';
    const illustrated = afterTheProof(text, (await picturesOf?.(run)) ?? '').trim();
    // The first run's title is the pull request's own.
    const heading = index > 0 && `# ${plainLine(title)}`;
    // The issue comes first, since a long description is cut short.
    return [issueLine(run), heading, illustrated, link + app].filter(Boolean).join('\n\n');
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
  isEarly: boolean,
): Promise<Outcome> {
  if (checked.code?.base === checkedCommit(run, checked)) return checked;
  const hosted = { kind: 'remote' as const, location: await hostedAt(project) };
  const pushed = await deliverBranch(control, hosted, run, checked);
  if (pushed.kind !== 'passed') return pushed;
  try {
    const { client } = await connectForge(control, project);
    const { title, body } = await describe(control, run);
    const commits = isEarly ? [] : await commitsToStack(control, project, run, checked);
    const stack = await proposeStack(control, { project, run, client }, commits, body);
    const base = stack.at(-2)?.branch ?? run.origin.baseBranch;
    const proposal = { branch: run.branch, base, title, body };
    const { number, url } = stack.at(-1) ?? (await client.propose(proposal));
    // A forge stores pictures only for a pull request that is there already.
    const illustrated = await describe(control, run, (each) =>
      screenshotSection(control, each, client, number),
    );
    if (illustrated.body !== body) await client.propose({ ...proposal, body: illustrated.body });
    await control.db.run.updateMany({ where: { id: run.id }, data: { pullRequest: url } });
    const outputs = { ...checked.outputs, pull_request: url, ...(stack.length > 0 && { stack }) };
    return { ...checked, outputs };
  } catch (error) {
    return forgeFailure(error);
  }
}
