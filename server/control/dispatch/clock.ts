import { bringForward } from '../../engine/commands/clock';
import { errorText } from '../../text/message';
import type { Control } from '../core/control';
import { changeRun } from '../runs/change-run';

const LOOK_MS = 1000;
/** A smaller step is the usual correction of a clock that drifts. */
const LEAST_STEP_MS = 2000;

/** How far the wall clock is ahead of one that nobody can set. */
const offset = (): number => Date.now() - performance.now();

async function bringMessagesForward({ db, signals }: Control, ms: number): Promise<void> {
  const earlier = (dueAt: Date | null) => ({ dueAt: new Date((dueAt?.getTime() ?? 0) - ms) });
  const waiting = { where: { dueAt: { gt: new Date() } }, select: { id: true, dueAt: true } };
  for (const { id, dueAt } of await db.queuedEvent.findMany(waiting)) {
    await db.queuedEvent.updateMany({ where: { id, dueAt }, data: earlier(dueAt) });
  }
  for (const { id, dueAt } of await db.notification.findMany(waiting)) {
    await db.notification.updateMany({ where: { id, dueAt }, data: earlier(dueAt) });
  }
  signals.send('queuedEvents', 'outbox');
}

async function bringRunsForward(control: Control, ms: number): Promise<void> {
  const runs = await control.db.run.findMany({
    where: { status: { notIn: ['done', 'cancelled'] } },
    select: { id: true },
  });
  for (const { id } of runs) {
    await changeRun(control, id, ({ snapshot }) => ({ change: bringForward(snapshot.state, ms) }));
  }
}

/** Retries are stored as times of day, so they are moved along when the clock is set back. */
export function followClock(control: Control, abort: AbortSignal): void {
  let last = offset();
  const timer = setInterval(() => {
    const step = Math.round(last - offset());
    last -= step;
    if (step < LEAST_STEP_MS) return;
    Promise.all([bringRunsForward(control, step), bringMessagesForward(control, step)]).catch(
      (error: unknown) =>
        console.error(`Retries were not moved with the clock: ${errorText(error)}`),
    );
  }, LOOK_MS);
  abort.addEventListener('abort', () => clearInterval(timer));
}
