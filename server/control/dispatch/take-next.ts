import { type Attempt, json } from '../../store/database';
import type { Control } from '../core/control';
import { type Capacity, capacityOf } from '../core/runners';
import { withLanes } from './lanes';

const liveAttempts = async (control: Control) =>
  withLanes(
    control,
    await control.db.attempt.findMany({
      where: { status: { in: ['queued', 'running', 'stopping'] } },
      select: { id: true, runId: true, skill: true, pool: true, status: true, runnerId: true },
      orderBy: { createdAt: 'asc' },
    }),
  );
type Live = Awaited<ReturnType<typeof liveAttempts>>[number];

/**
 * An attempt's priority is how many its project already has in the pool, so a project with few goes
 * before one with many.
 */
async function addNew({ queue }: Control, live: Live[]): Promise<void> {
  const counts = new Map<string, number>();
  for (const attempt of live) {
    const key = `${attempt.projectId} ${attempt.pool}`;
    const count = (counts.get(key) ?? 0) + 1;
    counts.set(key, count);
    if (attempt.status === 'queued' && !queue.knows(attempt.id)) await queue.add(attempt, count);
  }
}

/**
 * The lanes with work that this runner has a slot and the labels for, the one that has waited
 * longest first.
 */
function openLanes(live: Live[], runnerId: string, { labels, slots }: Capacity): Set<string> {
  const own = live.filter((attempt) => attempt.runnerId === runnerId);
  const fits = (attempt: Live): boolean =>
    attempt.labels.every((label) => labels.includes(label)) &&
    own.filter(({ pool }) => pool === attempt.pool).length < slots;
  return new Set(
    live.filter((attempt) => attempt.status === 'queued' && fits(attempt)).map(({ lane }) => lane),
  );
}

function start(
  { db }: Control,
  id: string,
  holder: { runnerId: string; tokenHash: string },
): Promise<Attempt | undefined> {
  return db.$transaction(async (tx) => {
    const attempt = await tx.attempt.findFirst({ where: { id, status: 'queued' } });
    if (!attempt) return undefined;
    const { runId, path, createdAt } = attempt;
    await tx.attempt.updateMany({
      where: { id },
      data: {
        ...holder,
        status: 'running',
        startedAt: new Date(),
        waitSeconds: (Date.now() - createdAt.getTime()) / 1000,
      },
    });
    await tx.event.createMany({
      data: [{ runId, path, data: json({ type: 'attemptStarted', path, attemptId: id }) }],
    });
    return attempt;
  });
}

/** Gives the runner the next attempt that it can do, if there is one. */
export function takeNext(
  control: Control,
  runnerId: string,
  tokenHash: string,
): Promise<Attempt | undefined> {
  return control.dispatching.runExclusive(async () => {
    const capacity = await capacityOf(control, runnerId);
    const live = await liveAttempts(control);
    await addNew(control, live);
    for (const lane of openLanes(live, runnerId, capacity)) {
      for (let id = await control.queue.take(lane); id; id = await control.queue.take(lane)) {
        const attempt = await start(control, id, { runnerId, tokenHash });
        if (attempt) return attempt;
        await control.queue.drop(id);
      }
    }
    return undefined;
  });
}
