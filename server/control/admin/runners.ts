import { LOCAL_RUNNER } from '../../model/protocol/runner';
import { packageVersion } from '../../system/package-root';
import { hashToken, newId, newToken } from '../../system/tokens';
import { say } from '../../text/message';
import { Refusal } from '../../text/refusal';
import type { Control } from '../core/control';
import { hasLocalRunner, localLabels, onlineSince } from '../core/runners';
import { withLanes } from '../dispatch/lanes';
import { releaseRunner } from '../dispatch/leases';
import { strandedTest } from '../dispatch/stranded';

const noSuchRunner = (name: string): Refusal =>
  new Refusal(say(`There is no runner ${name}.`, `没有名为 ${name} 的执行器。`), 'notFound');

async function forget(control: Control, name: string): Promise<boolean> {
  const runner = await control.db.runner.findUnique({ where: { name } });
  if (!runner) return false;
  await control.dispatching.runExclusive(() => control.db.runner.deleteMany({ where: { name } }));
  await releaseRunner(control, runner.id);
  control.signals.send('queue');
  return true;
}

/** Replaces a runner of the same name. */
export async function addRunner(
  control: Control,
  { name, replace }: { name: string; replace?: boolean },
): Promise<{ token: string }> {
  const hasConnected = { name, version: { not: null } };
  if (!replace && (await control.db.runner.count({ where: hasConnected })) > 0) {
    throw new Refusal(
      say(
        `There is already a runner "${name}", and a new token would end it. Choose another name, or replace it.`,
        `已有名为“${name}”的执行器，新令牌会使它停止工作。请换一个名称，或替换它。`,
      ),
      'conflict',
      'runnerExists',
    );
  }
  await forget(control, name);
  const token = `harness_runner_${newToken()}`;
  await control.db.runner.create({
    data: { id: newId(), name, tokenHash: hashToken(token), labels: [] },
  });
  return { token };
}

/** Its token stops working, and its attempts are given to other runners. */
export async function revokeRunner(control: Control, name: string): Promise<void> {
  if (!(await forget(control, name))) throw noSuchRunner(name);
}

/** A draining runner finishes what it holds, and takes nothing new. */
export async function drainRunner(
  { db, signals }: Control,
  { name, draining }: { name: string; draining: boolean },
): Promise<void> {
  if ((await db.runner.updateMany({ where: { name }, data: { draining } })).count === 0) {
    throw noSuchRunner(name);
  }
  signals.send('queue', 'runs');
}

export type Health = 'online' | 'draining' | 'silent' | 'new' | 'outdated';

function healthOf({
  version,
  lastSeenAt,
  draining,
}: {
  version: string | null;
  lastSeenAt: Date | null;
  draining: boolean;
}): Health {
  if (!version || !lastSeenAt) return 'new';
  if (version !== packageVersion()) return 'outdated';
  if (lastSeenAt < onlineSince()) return 'silent';
  return draining ? 'draining' : 'online';
}

/**
 * Each runner with its work, and what is queued. `stranded` work has no runner that could take it.
 */
export async function fleetView(control: Control) {
  const { db } = control;
  const select = {
    id: true,
    runId: true,
    path: true,
    skill: true,
    pool: true,
    runnerId: true,
    run: { select: { title: true } },
  };
  const live = await withLanes(
    control,
    await db.attempt.findMany({
      where: { status: { in: ['queued', 'running', 'stopping'] } },
      select,
      orderBy: { createdAt: 'asc' },
    }),
  );
  const remote = (await db.runner.findMany({ orderBy: { name: 'asc' } })).map((runner) => {
    const { id, name, slots, version, draining, labels, lastSeenAt } = runner;
    return {
      id,
      name,
      isLocal: false,
      slots,
      version,
      draining,
      labels: labels as string[],
      lastSeenAt: lastSeenAt?.getTime(),
      health: healthOf(runner),
    };
  });
  const local = {
    id: LOCAL_RUNNER,
    name: LOCAL_RUNNER,
    isLocal: true,
    slots: 0,
    version: packageVersion(),
    draining: false,
    labels: localLabels(),
    lastSeenAt: undefined,
    health: 'online' as Health,
  };
  const runners = [...(hasLocalRunner() ? [local] : []), ...remote];
  const isStranded = await strandedTest(control);
  return {
    url: control.url,
    runners: runners.map((runner) => ({
      ...runner,
      work: live.filter(({ runnerId }) => runnerId === runner.id),
    })),
    queued: live
      .filter(({ runnerId }) => !runnerId)
      .map((attempt) => ({ ...attempt, stranded: isStranded(attempt.labels) })),
  };
}
