import type { Decision } from '../../engine/decide';
import { type Backoff, delayBefore } from '../../engine/policy/retry';
import { type Receipt, post } from '../../integrations/chat';
import type { RunEvent } from '../../model/run/event';
import type { Channel, Notice } from '../../model/settings/channel';
import { type Notification, type Transaction, json } from '../../store/database';
import { type Control, repeatOn } from '../core/control';
import type { LiveRun } from '../core/live-run';
import { masked } from '../projects/integration-secrets';
import { readVariable } from '../projects/variables';
import { noticesOf } from './notices';

/** With the delays below, about a day. */
const MAX_TRIES = 36;
const BACKOFF: Backoff = { growth: 'exponential', firstMs: 1000, longestMs: 3_600_000 };

export const channelsOf = (run: LiveRun): [string, Channel][] =>
  Object.entries(run.snapshot.settings.notify ?? {});

/** Written in the transaction of the change itself, so that no restart comes between them. */
export async function queueNotices(
  tx: Transaction,
  run: LiveRun,
  after: Decision,
  events: RunEvent[],
): Promise<void> {
  if (channelsOf(run).length === 0) return;
  const data = noticesOf(run.decision, after, events).flatMap(({ requestId, ...notice }, index) =>
    channelsOf(run)
      .filter(([, { events: wanted }]) => wanted?.some((event) => event === notice.event) ?? true)
      .map(([channel, target]) => ({
        runId: run.id,
        key: `${run.revision}.${index}`,
        channel,
        target: json(target),
        notice: json(notice),
        requestId,
      })),
  );
  if (data.length > 0) await tx.notification.createMany({ data });
}

async function deliverNotice(
  control: Control,
  { id, runId, ...row }: Notification,
): Promise<Receipt> {
  const target = row.target as Channel;
  const notice = row.notice as unknown as Notice;
  const { title, project } = await control.db.run.findUniqueOrThrow({
    where: { id: runId },
    select: { title: true, project: { select: { id: true, name: true } } },
  });
  const [url, secret] = await Promise.all(
    [target.url, target.secret].map(
      (reference) => reference && readVariable(control, project.id, reference.slice(2, -1)),
    ),
  );
  if (!url || (target.secret && !secret)) {
    return {
      kind: 'refused',
      reason: `The project has no secret ${(url ? target.secret : target.url)?.slice(2, -1)}.`,
    };
  }
  const text = await masked(
    control,
    project.id,
    `[${project.name}] ${title}\n${notice.text[target.language ?? 'en']}`,
  );
  const receipt = await post(
    { type: target.type, url, secret },
    { id: `${runId}-${id}`, event: notice.event, text, link: control.runUrl(runId) },
  );
  return receipt.kind === 'sent'
    ? receipt
    : { ...receipt, reason: await masked(control, project.id, receipt.reason) };
}

function statusAfter(receipt: Receipt | undefined, again: boolean): Notification['status'] {
  if (!receipt) return 'dropped';
  if (receipt.kind === 'sent') return 'sent';
  return again ? 'pending' : 'failed';
}

/** In order. When a service asks for a pause, all that waits for it waits that long. */
async function sendToChannel(control: Control, rows: Notification[]): Promise<void> {
  const { db } = control;
  for (const [index, row] of rows.entries()) {
    const settled =
      row.requestId !== null &&
      (await db.request.count({ where: { id: row.requestId, status: 'open' } })) === 0;
    const receipt = settled ? undefined : await deliverNotice(control, row);
    const tries = row.tries + 1;
    const again = receipt?.kind === 'later' && tries < MAX_TRIES;
    const status = statusAfter(receipt, again);
    const error = receipt && receipt.kind !== 'sent' ? receipt.reason.replaceAll('\0', '') : null;
    await db.notification.updateMany({ where: { id: row.id }, data: { status, tries, error } });
    if (status === 'failed') {
      console.error(`A notification to "${row.channel}" was not delivered: ${error}`);
    }
    if (!again) continue;
    const dueAt = new Date(Date.now() + Math.max(receipt.waitMs, delayBefore(tries, BACKOFF)));
    await db.notification.updateMany({
      where: { id: { in: rows.slice(index).map(({ id }) => id) } },
      data: { dueAt },
    });
    return;
  }
}

/** Sends what is due, and gives the time of the next try. */
export function flushOutbox(control: Control): Promise<number | undefined> {
  const { db } = control;
  return control.posting.runExclusive(async () => {
    const pending = await db.notification.findMany({
      where: { status: 'pending' },
      orderBy: { id: 'asc' },
      include: { run: { select: { projectId: true } } },
    });
    if (pending.length === 0) return undefined;
    const queues = new Map<string, Notification[]>();
    for (const row of pending) {
      const key = `${row.run.projectId} ${row.channel}`;
      if (queues.get(key)?.push(row) === undefined) queues.set(key, [row]);
    }
    const dueAt = ([first]: Notification[]): number => first?.dueAt.getTime() ?? Infinity;
    const due = [...queues.values()].filter((rows) => dueAt(rows) <= Date.now());
    await Promise.all(due.map((rows) => sendToChannel(control, rows)));
    return due.length > 0 ? Date.now() : Math.min(...[...queues.values()].map(dueAt));
  });
}

/** A server that ends with its command tries once more before it goes. */
export async function keepSending(control: Control, abort: AbortSignal): Promise<void> {
  await repeatOn(control, 'outbox', abort, () => flushOutbox(control));
  await flushOutbox(control);
}
