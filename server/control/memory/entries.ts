import { z } from 'zod';
import { type Lesson, type MemorySource, memorySchema } from '../../model/settings/memory';
import { type Transaction, json } from '../../store/database';
import { newId } from '../../system/tokens';
import { say } from '../../text/message';
import { Refusal } from '../../text/refusal';
import { estimateTokens } from '../../text/token-count';
import type { Actor, Control } from '../core/control';
import { gistOf } from './relevance';

const SOURCES_KEPT = 20;
const MAX_ENTRIES = 1000;
const PINNED_TOKENS = 4000;

const sourcesOf = ({ sources }: { sources: unknown }): MemorySource[] => sources as MemorySource[];
const isFromPerson = (entry: { sources: unknown }): boolean =>
  sourcesOf(entry).some(({ by }) => by);

/** The steps of one run that teach the same thing count as one source. */
function sourcesWith(entry: { sources: unknown }, source: MemorySource) {
  const others = sourcesOf(entry).filter(
    ({ cause, by, runId }) => cause !== source.cause || by !== source.by || runId !== source.runId,
  );
  return json([...others, source].slice(-SOURCES_KEPT));
}

/**
 * Adds an entry, or adds its source to a duplicate. Text that is not trusted never changes what a
 * prompt gets.
 */
export async function keepLesson(
  tx: Transaction,
  projectId: string,
  lesson: Lesson,
  source: MemorySource,
  trusted: boolean,
): Promise<void> {
  const entries = await tx.memory.findMany({ where: { projectId }, orderBy: { updatedAt: 'asc' } });
  const gist = gistOf(lesson.text);
  const twin = entries.find(({ text }) => gistOf(text) === gist);
  if (twin) {
    const sources = sourcesWith(twin, source);
    await tx.memory.update({
      where: { id: twin.id },
      data: { sources, ...(trusted && !twin.accepted && { ...lesson, accepted: true }) },
    });
    return;
  }
  if (entries.length >= MAX_ENTRIES) {
    const spare =
      entries.find(({ accepted }) => !accepted) ??
      (trusted ? entries.find((entry) => !entry.pinned && !isFromPerson(entry)) : undefined);
    if (!spare && source.cause === 'person') {
      throw new Refusal(
        say(
          `The memory holds its limit of ${MAX_ENTRIES} entries. Delete some first.`,
          `记忆已达 ${MAX_ENTRIES} 条上限，请先删除一些。`,
        ),
      );
    }
    if (!spare) return;
    await tx.memory.delete({ where: { id: spare.id } });
  }
  await tx.memory.create({
    data: { id: newId(), projectId, ...lesson, accepted: trusted, sources: json([source]) },
  });
}

export async function listMemory({ db }: Control, projectId: string) {
  const rows = await db.memory.findMany({
    where: { projectId },
    orderBy: [{ accepted: 'asc' }, { pinned: 'desc' }, { createdAt: 'desc' }],
  });
  return rows.map((row) => ({
    id: row.id,
    kind: row.kind as Lesson['kind'],
    text: row.text,
    accepted: row.accepted,
    pinned: row.pinned,
    sources: sourcesOf(row),
    updatedAt: row.updatedAt.getTime(),
  }));
}

export const addMemory = (
  { db }: Control,
  actor: Actor,
  projectId: string,
  lesson: Lesson,
): Promise<void> =>
  db.$transaction((tx) =>
    keepLesson(tx, projectId, lesson, { cause: 'person', by: actor.name }, true),
  );

export const memoryChangeSchema = memorySchema
  .partial()
  .extend({ id: z.string(), pinned: z.boolean().optional(), accepted: z.literal(true).optional() });

/** Every pinned entry goes into every prompt. */
export async function requireRoomToPin(
  tx: Transaction,
  projectId: string,
  entry: { id: string; text: string },
): Promise<void> {
  const others = await tx.memory.findMany({
    where: { projectId, pinned: true, id: { not: entry.id } },
  });
  if (estimateTokens([...others, entry].map(({ text }) => text).join('')) <= PINNED_TOKENS) return;
  throw new Refusal(
    say(
      `Pinned entries may take ${PINNED_TOKENS} tokens in all. Unpin or shorten some, or move them to AGENTS.md.`,
      `置顶条目总共最多 ${PINNED_TOKENS} 个 token。请取消置顶或缩短一些，或将其移到 AGENTS.md。`,
    ),
  );
}

export async function changeMemory(
  { db }: Control,
  actor: Actor,
  projectId: string,
  { id, ...change }: z.infer<typeof memoryChangeSchema>,
): Promise<void> {
  await db.$transaction(async (tx) => {
    const entry = await tx.memory.findFirst({ where: { id, projectId } });
    if (!entry) {
      throw new Refusal(
        say('That entry is no longer in the memory.', '该条记忆已不存在。'),
        'notFound',
      );
    }
    const { pinned = entry.pinned, text = entry.text } = change;
    if (pinned && (!entry.pinned || text.length > entry.text.length)) {
      await requireRoomToPin(tx, projectId, { id, text });
    }
    const isReworded = change.text !== undefined && change.text !== entry.text;
    const sources = isReworded
      ? sourcesWith(entry, { cause: 'person', by: actor.name })
      : undefined;
    await tx.memory.update({ where: { id }, data: { ...change, sources } });
  });
}
