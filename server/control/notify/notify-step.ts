import { withSuggestion } from '../../definitions/suggest';
import type { Outcome } from '../../model/run/outcome';
import { json } from '../../store/database';
import { hashToken } from '../../system/tokens';
import { type Values, asText } from '../../text/expressions/references';
import { say, verbatim } from '../../text/message';
import { Refusal } from '../../text/refusal';
import type { Control } from '../core/control';
import type { LiveRun } from '../core/live-run';
import { channelsOf, flushOutbox } from './outbox';

/**
 * `im-notify`: a step sends each message once, however often it runs. What a service cannot take
 * now stays in the outbox.
 */
export async function notifyStep(
  control: Control,
  run: LiveRun,
  path: string,
  params: Values,
): Promise<Outcome> {
  const { db } = control;
  const name = asText(params.channel);
  const message = asText(params.message);
  const channels = channelsOf(run).filter(([each]) => !name || each === name);
  if (channels.length === 0) {
    const missing = say(
      `There is no channel${name && ` "${name}"`} under "notify" in this run's settings.`,
      `本次运行的设置中，“notify”下没有通知渠道${name && `“${name}”`}。`,
    );
    throw new Refusal(
      withSuggestion(
        missing,
        name,
        channelsOf(run).map(([each]) => each),
      ),
    );
  }

  const own = { runId: run.id, key: `${path} ${hashToken(message)}` };
  await db.notification.deleteMany({ where: { ...own, status: 'failed' } });
  for (const [channel, target] of channels) {
    const create = {
      ...own,
      channel,
      target: json(target),
      notice: json({ event: 'message', text: verbatim(message.slice(0, 100_000)) }),
    };
    await db.notification.upsert({
      where: { runId_key_channel: { ...own, channel } },
      create,
      update: {},
      select: { id: true },
    });
  }
  await flushOutbox(control);
  control.signals.send('outbox');
  const failed = await db.notification.findFirst({ where: { ...own, status: 'failed' } });
  if (failed) {
    throw new Refusal(
      say(
        `The channel "${failed.channel}" did not take the message. ${failed.error}`,
        `通知渠道“${failed.channel}”未接受消息。${failed.error}`,
      ),
    );
  }
  return { kind: 'passed', outputs: { channels: channels.map(([each]) => each) } };
}
