import { refuseForForge } from '../../forges';
import type { PullRequestState } from '../../forges/forge';
import type { Control } from '../core/control';
import { connectForge } from './connect';

/** What has become of the run's pull request, as its forge says now. */
export async function pullRequestState(
  control: Control,
  runId: string,
): Promise<PullRequestState | 'draft' | null> {
  const { pullRequest, project, branch } = await control.db.run.findUniqueOrThrow({
    where: { id: runId },
    select: { pullRequest: true, project: true, branch: true },
  });
  if (!pullRequest) return null;
  const { client } = await connectForge(control, project);
  // Whoever is looking need not wait a minute to see a stack move.
  control.signals.send('stacks');
  const open = await client.openPullRequest(branch).catch(refuseForForge);
  if (open) return open.isOwnDraft ? 'draft' : 'open';
  return client.stateOf(Number(pullRequest.split('/').at(-1))).catch(refuseForForge);
}
