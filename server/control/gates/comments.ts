import { z } from 'zod';
import { type Anchor, anchorSchema } from '../../model/people/anchor';
import {
  MAX_COMMENT_LENGTH,
  type Thread,
  feedbackWith,
  goesWithRejection,
} from '../../model/people/comment';
import { type Transaction, json } from '../../store/database';
import { say } from '../../text/message';
import { Refusal } from '../../text/refusal';
import type { Actor, Control } from '../core/control';
import { loadRun } from '../core/live-run';
import { remarkBy } from '../people/mentions';

export const remarkText = z.string().trim().min(1).max(MAX_COMMENT_LENGTH);
export const newThreadSchema = z.object({
  path: z.string().max(4096),
  anchor: anchorSchema,
  quote: z.string().max(MAX_COMMENT_LENGTH),
  text: remarkText,
});

interface ThreadKey {
  runId: string;
  threadId: number;
}

export async function listThreads(db: Transaction, runId: string): Promise<Thread[]> {
  const rows = await db.thread.findMany({
    where: { runId },
    orderBy: { id: 'asc' },
    include: { remarks: { orderBy: { id: 'asc' } } },
  });
  return rows.map(({ id, path, anchor, quote, resolved, sent, remarks }) => ({
    id,
    path,
    anchor: anchor as Anchor,
    quote,
    resolved,
    sent,
    remarks: remarks.map((remark) => ({
      id: remark.id,
      author: remark.author,
      text: remark.text,
      at: remark.at.getTime(),
    })),
  }));
}

/**
 * In turn with decisions, so that a rejection never marks as sent a reply that it did not carry.
 */
async function write(
  control: Control,
  runId: string,
  change: (tx: Transaction) => Promise<unknown>,
): Promise<void> {
  await control.writing.runExclusive(() => control.db.$transaction(change));
  control.signals.send('runs', `run:${runId}`);
}

async function update(
  tx: Transaction,
  { runId, threadId }: ThreadKey,
  data: { resolved: boolean; sent?: boolean },
): Promise<void> {
  const { count } = await tx.thread.updateMany({ where: { id: threadId, runId }, data });
  if (count === 0) throw new Refusal(say('There is no such comment.', '评论不存在。'), 'notFound');
}

export async function startThread(
  control: Control,
  actor: Actor,
  { runId, path, anchor, quote, text }: z.infer<typeof newThreadSchema> & { runId: string },
): Promise<void> {
  await loadRun(control, runId);
  await write(control, runId, async (tx) =>
    tx.thread.create({
      data: {
        runId,
        path,
        anchor: json(anchor),
        quote,
        remarks: { create: await remarkBy(tx, actor, runId, text) },
      },
    }),
  );
}

/** A reply opens its thread again, so the next rejection carries it. */
export const reply = (
  control: Control,
  actor: Actor,
  { text, ...key }: ThreadKey & { text: string },
): Promise<void> =>
  write(control, key.runId, async (tx) => {
    await update(tx, key, { resolved: false, sent: false });
    await tx.remark.create({
      data: { threadId: key.threadId, ...(await remarkBy(tx, actor, key.runId, text)) },
    });
  });

export const setResolved = (
  control: Control,
  { resolved, ...key }: ThreadKey & { resolved: boolean },
): Promise<void> =>
  write(control, key.runId, (tx) =>
    update(tx, key, resolved ? { resolved } : { resolved, sent: false }),
  );

/**
 * A rejection's words, followed by the open comments with what they quote. Each goes to an agent
 * once.
 */
export async function attachComments(
  tx: Transaction,
  gate: { runId: string; path: string },
  text: string,
): Promise<string> {
  const threads = (await listThreads(tx, gate.runId)).filter((thread) =>
    goesWithRejection(thread, gate.path),
  );
  if (threads.length > 0) {
    await tx.thread.updateMany({
      where: { id: { in: threads.map(({ id }) => id) } },
      data: { sent: true },
    });
  }
  return feedbackWith(text, threads);
}
