import path from 'node:path';
import { namesIn, removeAll } from '../../system/files';
import { KeepAwake } from '../../system/keep-awake';
import { errorText } from '../../text/message';
import type { Control } from '../core/control';
import { hasExpired } from '../core/expiry';
import { checkDisk } from './disk';
import { tidyRepository } from './tidy-repository';

const BEAT_MS = 2000;
const SWEEP_MS = 3_600_000;
const IDS_AT_ONCE = 500;

/**
 * Removes what only served runs that have ended: their refs, and past the run's `log_days` their logs
 * and their agents' conversations.
 */
async function sweep(control: Control, now: number): Promise<void> {
  const { db, logs, home } = control;
  const ended = await db.run.findMany({
    where: { status: { in: ['done', 'cancelled'] } },
    select: { id: true, endedAt: true, settings: true },
  });
  const expired = new Set(ended.filter((run) => hasExpired(run, now)).map(({ id }) => id));
  for (const id of await namesIn(home.conversations)) {
    if (expired.has(id)) await removeAll(path.join(home.conversations, id));
  }

  const kept = expired.size > 0 ? logs.list() : [];
  for (let from = 0; from < kept.length; from += IDS_AT_ONCE) {
    const attempts = await db.attempt.findMany({
      where: { id: { in: kept.slice(from, from + IDS_AT_ONCE) } },
      select: { id: true, runId: true },
    });
    for (const { id, runId } of attempts) if (expired.has(runId)) await logs.remove(id);
  }
  for (const { id } of await db.project.findMany({ select: { id: true } })) {
    await tidyRepository(control, id, expired, now).catch((error: unknown) =>
      console.error(`The repository of project ${id} stays as it is for now: ${errorText(error)}`),
    );
  }
}

/** Looks after the machine until `abort` fires: its disk, its sleep and its old files. */
export async function lookAfterMachine(control: Control, abort: AbortSignal): Promise<void> {
  const awake = new KeepAwake();
  let sweptAt = 0;
  async function beat(): Promise<void> {
    await checkDisk(control);
    awake.set((await control.db.run.count({ where: { status: 'running' } })) > 0);
    if (Date.now() - sweptAt < SWEEP_MS) return;
    sweptAt = Date.now();
    await sweep(control, sweptAt);
  }
  const timer = setInterval(() => control.signals.send('upkeep'), BEAT_MS);
  for await (const _ of control.signals.follow('upkeep', abort)) {
    await beat().catch((error: unknown) =>
      console.error(`Upkeep will be tried again: ${errorText(error)}`),
    );
  }
  clearInterval(timer);
  awake.set(false);
}
