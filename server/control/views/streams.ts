import type { Batch, LogEntry } from '../../model/protocol/log';
import type { RunEvent } from '../../model/run/event';
import type { Control } from '../core/control';

const EVENTS_AT_ONCE = 500;

export type StoredEvent = RunEvent & { id: number; at: number };

/** A run's events after `after`, in batches, for as long as the caller listens. */
export async function* followEvents(
  control: Control,
  runId: string,
  after: number,
  abort?: AbortSignal,
): AsyncGenerator<[position: number, Batch<StoredEvent>]> {
  let last = after;
  for await (const _ of control.signals.follow(`run:${runId}`, abort)) {
    for (let more = true; more;) {
      const rows = await control.db.event.findMany({
        where: { runId, id: { gt: last } },
        orderBy: { id: 'asc' },
        take: EVENTS_AT_ONCE + 1,
      });
      more = rows.splice(EVENTS_AT_ONCE).length > 0;
      last = rows.at(-1)?.id ?? last;
      if (rows.length > 0) {
        yield [
          last,
          {
            items: rows.map(({ id, at, data }) => ({
              ...(data as unknown as RunEvent),
              id,
              at: at.getTime(),
            })),
            more,
          },
        ];
      }
    }
  }
}

/** An attempt's log from a byte offset, until the attempt has ended. */
export async function* followLog(
  control: Control,
  { runId, attemptId }: { runId: string; attemptId: string },
  from: number,
  abort?: AbortSignal,
): AsyncGenerator<[position: number, Batch<LogEntry>]> {
  let offset = from;
  for await (const _ of control.signals.follow(`log:${attemptId}`, abort)) {
    // Read before the log, so that lines written just before the end are not missed.
    const attempt = await control.db.attempt.findUnique({
      where: { id: attemptId },
      select: { runId: true, status: true },
    });
    if (attempt?.runId !== runId) return;
    for (let page = control.logs.read(attemptId, offset); page.end > offset;) {
      const items = page.entries;
      offset = page.end;
      page = control.logs.read(attemptId, offset);
      yield [offset, { items, more: page.end > offset }];
    }
    if (attempt.status === 'ended') return;
  }
}
