import type { Control } from '../core/control';

const AT_ONCE = 500;

/** A run's events so far, after the one with that id, as JSON Lines. */
export async function* eventLines(
  { db }: Control,
  runId: string,
  after: number,
): AsyncGenerator<string> {
  for (let last: number | undefined = after; last !== undefined;) {
    const rows: { id: number; at: Date; data: unknown }[] = await db.event.findMany({
      where: { runId, id: { gt: last } },
      orderBy: { id: 'asc' },
      take: AT_ONCE,
    });
    yield rows
      .map(({ id, at, data }) => `${JSON.stringify({ ...(data as object), id, at, runId })}\n`)
      .join('');
    last = rows.at(-1)?.id;
  }
}
