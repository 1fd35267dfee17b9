import { parseGitHubUrl } from '../../integrations/github-address';
import { MARKER_START } from '../../integrations/github-text';
import { type Delivery, readEvent, verify } from '../../integrations/webhook';
import { asText, pluck } from '../../model/references';
import type { TriggerEvent } from '../../model/trigger';
import type { Control } from '../control';
import { hostedAt } from '../github/connect';
import { WEBHOOK_SECRET } from '../integration-secrets';
import { readVariable } from '../variables';
import { recordFiring } from './inbox';

export type Reception = 'accepted' | 'ignored' | 'unproven' | 'notJson';

/** Stores a delivery that proves the project's WEBHOOK_SECRET. Runs start afterwards, since senders wait only seconds. */
export async function receiveWebhook(
  control: Control,
  { projectId, workflow }: { projectId: string; workflow: string },
  delivery: Delivery,
): Promise<Reception> {
  const project = await control.db.project.findUnique({ where: { id: projectId } });
  const secret = project && (await readVariable(control, projectId, WEBHOOK_SECRET));
  const key = secret && verify(delivery, secret);
  if (!project || !key) return 'unproven';
  let event: TriggerEvent;
  try {
    event = readEvent(delivery);
  } catch {
    return 'notJson';
  }

  if (event.event) {
    const field = (...path: string[]): string => asText(pluck(event.payload, path));
    const hosted = parseGitHubUrl(await hostedAt(project));
    const about = field('repository', 'full_name').toLowerCase();
    const isElsewhere = hosted && about && about !== `${hosted.owner}/${hosted.repo}`.toLowerCase();
    // The harness's own comment could otherwise start the workflow that wrote it.
    if (
      isElsewhere ||
      field('comment', 'body').startsWith(MARKER_START) ||
      field('deleted') === 'true'
    ) {
      return 'ignored';
    }
  }
  await recordFiring(control.db, { projectId, workflow, key, event });
  control.signals.send('firings');
  return 'accepted';
}
