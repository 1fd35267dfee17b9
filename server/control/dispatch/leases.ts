import { HEARTBEAT_MS, type Lease, type Order, type Report } from '../../model/protocol/job';
import type { Attempt } from '../../store/database';
import { hashToken } from '../../system/tokens';
import { errorText, say } from '../../text/message';
import type { Control } from '../core/control';
import { endAttempt } from './end-attempt';
import { withLanes } from './lanes';
import { chargeLate } from './ledger';
import { messagesFor, takeReplies } from './messages';

export const HELD = { in: ['running' as const, 'stopping' as const] };

type Held = Pick<Attempt, 'id' | 'runId' | 'path' | 'skill' | 'status'>;

/** For each lease its attempt, if it still holds it. */
export async function heldAttempts(
  { db }: Control,
  leases: Lease[],
): Promise<(Held | undefined)[]> {
  const attempts = await db.attempt.findMany({
    where: { id: { in: leases.map(({ attemptId }) => attemptId) }, status: HELD },
    select: { id: true, runId: true, path: true, skill: true, status: true, tokenHash: true },
  });
  return leases.map(({ attemptId, token }) =>
    attempts.find(({ id, tokenHash }) => id === attemptId && tokenHash === hashToken(token)),
  );
}

async function takeReport(
  control: Control,
  attempt: Held | undefined,
  report: Report,
): Promise<Order> {
  if (!attempt) {
    await chargeLate(control, report);
    return 'stop';
  }
  const { offset, lines, usage } = report;
  try {
    await control.queue.renew(attempt.id);
    // Kept now, so that it counts against the budget even if the runner is killed.
    if (usage) {
      // A report may have been overtaken by the next call's question to the ledger.
      const isNewer = [{ inputTokens: null }, { inputTokens: { lte: usage.inputTokens } }];
      await control.db.attempt.updateMany({
        where: { id: attempt.id, status: HELD, OR: isNewer },
        data: usage,
      });
    }
    control.logs.write(attempt.id, offset, lines);
    await takeReplies(control, attempt, report);
  } catch (error) {
    console.error(`The report of ${attempt.path} will be sent again: ${errorText(error)}`);
    return 'repeat';
  }
  if (lines) control.signals.send(`log:${attempt.id}`);
  if (attempt.status === 'stopping') return 'stop';
  const messages = messagesFor(control, attempt, report);
  return messages.length > 0 ? { messages } : 'continue';
}

/** A runner's heartbeats, each with the next lines of its log. The answers say whether to go on. */
export async function takeReports(control: Control, reports: Report[]): Promise<Order[]> {
  const attempts = await heldAttempts(control, reports);
  return Promise.all(reports.map((report, index) => takeReport(control, attempts[index], report)));
}

/**
 * Keeps the lease for as long as the server itself works on the attempt, since its runner sends no
 * heartbeat then.
 */
export async function holding<T>(
  { queue }: Control,
  attemptId: string,
  work: () => Promise<T>,
): Promise<T> {
  const beat = setInterval(() => void queue.renew(attemptId).catch(() => undefined), HEARTBEAT_MS);
  return work().finally(() => clearInterval(beat));
}

async function giveUp(
  control: Control,
  attempts: Pick<Attempt, 'id' | 'runId' | 'path'>[],
): Promise<void> {
  const reason = say('Its runner stopped before it finished.', '执行器在完成之前已停止。');
  for (const attempt of attempts) {
    await endAttempt(control, attempt, { outcome: { kind: 'error', error: 'lost', reason } });
  }
}

/** For a runner that is known to have died: nothing is gained by waiting for its leases. */
export async function releaseRunner(control: Control, runnerId: string): Promise<void> {
  await giveUp(
    control,
    await control.db.attempt.findMany({
      where: { runnerId, status: HELD },
      select: { id: true, runId: true, path: true },
    }),
  );
}

export const SWEEP_MS = 5 * HEARTBEAT_MS;

/**
 * After a start, a sleep, a full disk or an outage of the database, no runner could have been
 * heard, so each gets one whole lease of grace.
 */
export async function expireLeases(control: Control, now: number): Promise<void> {
  const { db, queue, signals } = control;
  const held = await withLanes(
    control,
    await db.attempt.findMany({
      where: { status: HELD },
      select: { id: true, runId: true, path: true, skill: true, pool: true },
    }),
  );
  const lapsed = await queue.sweep(held, {
    grace: now - control.sweptAt > 1.9 * SWEEP_MS || control.diskFull !== undefined,
  });
  control.sweptAt = now;
  await giveUp(control, lapsed);
  signals.send('queue');
}
