import { MARKER_START } from '../../forges/text';
import { type Delivery, readEvent, verify } from '../../integrations/webhook';
import type { TriggerEvent } from '../../model/definitions/trigger';
import { asText, pluck } from '../../text/expressions/references';
import type { Control } from '../core/control';
import { forgeOf } from '../delivery/connect';
import { WEBHOOK_SECRET } from '../../model/settings/variable';
import { readVariable } from '../projects/variables';
import { queueEvent } from './inbox';

export type Reception = 'accepted' | 'ignored' | 'unproven' | 'notJson';

/**
 * Stores a delivery that proves the project's WEBHOOK_SECRET. Runs start afterwards, since senders
 * wait only seconds.
 */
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
    const hosted = await forgeOf(project);
    const about = field('repository', 'full_name').toLowerCase();
    const isElsewhere = hosted && about && about !== hosted.fullName.toLowerCase();
    // The harness's own comment could otherwise start the workflow that wrote it.
    if (
      isElsewhere ||
      field('comment', 'body').startsWith(MARKER_START) ||
      field('deleted') === 'true'
    ) {
      return 'ignored';
    }
  }
  await queueEvent(control.db, { projectId, workflow, key, event });
  control.signals.send('queuedEvents');
  return 'accepted';
}
