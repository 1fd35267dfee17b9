import { refuseForForge } from '../../forges';
import type { PullRequestState } from '../../forges/forge';
import type { Control } from '../core/control';
import { connectForge } from './connect';

/** What has become of the run's pull request, as its forge says now. */
export async function pullRequestState(
  control: Control,
  runId: string,
): Promise<PullRequestState | null> {
  const { pullRequest, project } = await control.db.run.findUniqueOrThrow({
    where: { id: runId },
    select: { pullRequest: true, project: true },
  });
  if (!pullRequest) return null;
  const { client } = await connectForge(control, project);
  return client.stateOf(Number(pullRequest.split('/').at(-1))).catch(refuseForForge);
}
