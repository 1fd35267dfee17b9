import { packageVersion } from '../../system/package-root';
import { say } from '../../text/message';
import type { Control } from '../core/control';
import { hasLocalRunner, localLabels, onlineSince } from '../core/runners';
import type { HoldView } from '../views/holds';
import { withLanes } from './lanes';

/** Tells whether no runner that is taking work has these labels. */
export async function strandedTest({ db }: Control): Promise<(wanted: string[]) => boolean> {
  const remote = await db.runner.findMany({
    where: { draining: false, version: packageVersion(), lastSeenAt: { gt: onlineSince() } },
    select: { labels: true },
  });
  const offers = [
    ...(hasLocalRunner() ? [localLabels()] : []),
    ...remote.map(({ labels }) => labels as string[]),
  ];
  return (wanted) => !offers.some((labels) => wanted.every((label) => labels.includes(label)));
}

/** Why a run's queued attempts do not start, where no runner could take them. */
export async function runnerHolds(control: Control, runId: string): Promise<HoldView[]> {
  const queued = await withLanes(
    control,
    await control.db.attempt.findMany({
      where: { runId, status: 'queued' },
      select: { runId: true, skill: true, pool: true },
    }),
  );
  if (queued.length === 0) return [];
  const isStranded = await strandedTest(control);
  const lacking = new Set(
    queued.filter(({ labels }) => isStranded(labels)).map(({ labels }) => labels.join(',')),
  );
  return [...lacking].map((labels) => {
    const command = `harness runner --server ${control.url}${labels && ` --labels ${labels}`}`;
    return {
      kind: 'runner',
      reason: say(
        `No runner can take the next step. Start one with: ${command}`,
        `没有执行器可以接手下一步。请启动一个：${command}`,
      ),
    };
  });
}
