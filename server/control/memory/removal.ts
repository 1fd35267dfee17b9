import { json } from '../../store/database';
import type { Memory } from '../../store/generated/client';
import { say } from '../../text/message';
import { Refusal } from '../../text/refusal';
import type { Control } from '../core/control';
import { requireRoomToPin } from './entries';

const KEPT_FOR_UNDO = 100;

/** Entries that were deleted a moment ago, oldest first. An undo need not outlast the server. */
const removed = new Map<string, Memory>();

export async function removeMemory({ db }: Control, projectId: string, id: string): Promise<void> {
  const entry = await db.memory.findFirst({ where: { id, projectId } });
  if (!entry) return;
  await db.memory.deleteMany({ where: { id } });
  removed.set(id, entry);
  for (const old of [...removed.keys()].slice(0, -KEPT_FOR_UNDO)) removed.delete(old);
}

/** Puts a deleted entry back as it was, with its sources and its place in the list. */
export async function restoreMemory({ db }: Control, projectId: string, id: string): Promise<void> {
  const entry = removed.get(id);
  if (entry?.projectId !== projectId) {
    throw new Refusal(
      say('That entry can no longer be restored.', '该条记忆已无法恢复。'),
      'notFound',
    );
  }
  await db.$transaction(async (tx) => {
    if (entry.pinned) await requireRoomToPin(tx, projectId, entry);
    const create = { ...entry, sources: json(entry.sources) };
    await tx.memory.upsert({ where: { id }, create, update: {} });
  });
}
