import type { Outcome } from '../../model/run/outcome';
import type { Control } from '../core/control';

/** Every attempt of a run in brief, oldest first: what runs now, and where the time went. */
export async function runAttempts({ db }: Control, runId: string) {
  const attempts = await db.attempt.findMany({
    where: { runId },
    orderBy: { createdAt: 'asc' },
    select: {
      id: true,
      path: true,
      pool: true,
      round: true,
      status: true,
      outcome: true,
      createdAt: true,
      startedAt: true,
      endedAt: true,
    },
  });
  return attempts.map(({ outcome, createdAt, startedAt, endedAt, ...attempt }) => ({
    ...attempt,
    outcome: outcome ? { kind: (outcome as unknown as Outcome).kind } : null,
    startedAt: (startedAt ?? createdAt).getTime(),
    endedAt: endedAt?.getTime(),
  }));
}

/** The screenshots of each step's newest attempt that took any. */
export async function runScreenshots({ db }: Control, runId: string) {
  const artifacts = await db.artifact.findMany({
    where: { runId, usable: true, name: { startsWith: 'screenshots/' } },
    orderBy: { id: 'asc' },
    select: { id: true, name: true, path: true, attemptId: true },
  });
  const newest = new Map(artifacts.map(({ path, attemptId }) => [path, attemptId]));
  return artifacts.filter(({ path, attemptId }) => newest.get(path) === attemptId);
}
