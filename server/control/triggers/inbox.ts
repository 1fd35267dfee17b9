import type { TriggerEvent } from '../../model/definitions/trigger';
import { type QueuedEvent, type Transaction, json } from '../../store/database';
import { type Message, errorText, joinMessages, verbatim } from '../../text/message';
import { Refusal } from '../../text/refusal';
import type { Control } from '../core/control';
import { startTriggered } from './start-triggered';

/** For an event whose repository cannot be reached. With the delays below, about two hours. */
const MAX_TRIES = 6;
const KEPT_MS = 30 * 86_400_000;

export interface NewQueuedEvent {
  projectId: string;
  /** The same for a repeat of the event. */
  key: string;
  /** The one workflow that it is meant for; empty for any. */
  workflow: string;
  event: TriggerEvent;
}

/** Keeps an event until it has been acted on. A repeat changes nothing, unless the first failed. */
export async function queueEvent(
  db: Transaction,
  { event, ...identity }: NewQueuedEvent,
): Promise<void> {
  const create = { ...identity, label: event.event ?? event.type, event: json(event) };
  await db.queuedEvent.upsert({
    where: { projectId_key_workflow: identity },
    create,
    update: {},
    select: { id: true },
  });
  await db.queuedEvent.updateMany({
    where: { ...identity, tries: { gt: 0 } },
    data: { tries: 0, dueAt: new Date(), event: create.event },
  });
}

async function handle(control: Control, queuedEvent: QueuedEvent): Promise<void> {
  const where = { id: queuedEvent.id };
  const tries = queuedEvent.tries + 1;
  try {
    const { notes, faults } = await startTriggered(control, {
      ...queuedEvent,
      event: queuedEvent.event as unknown as TriggerEvent,
    });
    const note = joinMessages([...faults, ...notes]);
    await control.db.queuedEvent.updateMany({
      where,
      data: { dueAt: null, event: {}, note: json(note), tries: faults.length > 0 ? tries : 0 },
    });
  } catch (error) {
    const note: Message = error instanceof Refusal ? error.text : verbatim(errorText(error));
    await control.db.queuedEvent.updateMany({
      where,
      data: {
        tries,
        note: json(note),
        dueAt: tries < MAX_TRIES ? new Date(Date.now() + 2000 * 5 ** tries) : null,
      },
    });
  }
}

/** Acts on the events that are due, each project's in order, and gives the time of the next. */
export async function handleQueuedEvents(control: Control): Promise<number | undefined> {
  const { db } = control;
  const due = await db.queuedEvent.findMany({
    where: { dueAt: { lte: new Date() } },
    orderBy: { id: 'asc' },
    take: 50,
  });
  await Promise.all(
    [...new Set(due.map(({ projectId }) => projectId))].map(async (id) => {
      for (const queuedEvent of due.filter(({ projectId }) => projectId === id)) {
        await handle(control, queuedEvent);
      }
    }),
  );
  if (due.length > 0) {
    await db.queuedEvent.deleteMany({
      where: { dueAt: null, createdAt: { lt: new Date(Date.now() - KEPT_MS) } },
    });
    control.signals.send('runs');
  }
  return (await db.queuedEvent.aggregate({ _min: { dueAt: true } }))._min.dueAt?.getTime();
}
