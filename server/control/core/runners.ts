import { type Kept, LOCAL_RUNNER, splitLabels } from '../../model/protocol/runner';
import { packageVersion } from '../../system/package-root';
import { hashToken } from '../../system/tokens';
import { say } from '../../text/message';
import { Refusal } from '../../text/refusal';
import type { Control } from './control';
import { hasExpired } from './expiry';

const NOTE_SEEN_EVERY_MS = 10_000;
/** An idle runner calls at least every 25 seconds. */
const SILENT_AFTER_MS = 45_000;

export interface Capacity {
  labels: string[];
  /** For each pool. */
  slots: number;
}

export const onlineSince = (): Date => new Date(Date.now() - SILENT_AFTER_MS);

export const hasLocalRunner = (): boolean => process.env.HARNESS_LOCAL_RUNNER !== 'off';
export const localLabels = (): string[] => splitLabels(process.env.HARNESS_LABELS);

export function requireSameVersion(version: string | null): void {
  const own = packageVersion();
  if (version === own) return;
  throw new Refusal(
    say(
      `This runner is version ${version}, and the server is ${own}. Install ${own} on the runner.`,
      `此执行器的版本是 ${version}，而服务器是 ${own}。请在执行器上安装 ${own}。`,
    ),
    'conflict',
  );
}

export async function runnerWithToken({ db }: Control, token: string): Promise<string | undefined> {
  const runner = await db.runner.findUnique({
    where: { tokenHash: hashToken(token) },
    select: { id: true, lastSeenAt: true },
  });
  if (runner && Date.now() - (runner.lastSeenAt?.getTime() ?? 0) > NOTE_SEEN_EVERY_MS) {
    await db.runner.updateMany({ where: { id: runner.id }, data: { lastSeenAt: new Date() } });
  }
  return runner?.id;
}

/**
 * The local runner takes whatever admission lets through. One that is draining, or was just
 * revoked, takes nothing.
 */
export async function capacityOf({ db }: Control, id: string): Promise<Capacity> {
  if (id === LOCAL_RUNNER) return { labels: localLabels(), slots: Infinity };
  const runner = await db.runner.findUnique({ where: { id } });
  if (!runner) {
    throw new Refusal(
      say("This runner's token has been revoked.", '此执行器的令牌已被吊销。'),
      'forbidden',
    );
  }
  requireSameVersion(runner.version);
  return { labels: runner.labels as string[], slots: runner.draining ? 0 : runner.slots };
}

export async function remoteSlots({ db }: Control): Promise<number> {
  return (
    (
      await db.runner.aggregate({
        where: { draining: false, lastSeenAt: { gt: onlineSince() } },
        _sum: { slots: true },
      })
    )._sum.slots ?? 0
  );
}

/**
 * Those of the runs and projects that have expired, or are gone. A runner learns of none that it has
 * not worked on.
 */
export async function overAmong({ db }: Control, { runIds, projectIds }: Kept): Promise<Kept> {
  const known = await db.run.findMany({
    where: { id: { in: runIds } },
    select: { id: true, endedAt: true, settings: true },
  });
  const runs = known.filter((run) => !hasExpired(run, Date.now()));
  const projects = await db.project.findMany({
    where: { id: { in: projectIds } },
    select: { id: true },
  });
  const isOver = (asked: string): boolean => ![...runs, ...projects].some(({ id }) => id === asked);
  return { runIds: runIds.filter(isOver), projectIds: projectIds.filter(isOver) };
}
