import { setTimeout as sleep } from 'node:timers/promises';
import { isDeepStrictEqual } from 'node:util';
import DataLoader from 'dataloader';
import {
  HEARTBEAT_MS,
  LEASE_MS,
  type Lease,
  MOST_REPORTS,
  type Order,
  type Report,
} from '../../model/protocol/job';
import type { Usage } from '../../model/run/outcome';
import type { Api } from '../../system/api-client';
import type { Attempt, Machine } from './context';
import type { AttemptLog } from './log';

/** Reports leave at multiples of this time, so that the lines of all attempts travel together. */
const GATHER_MS = 40;
/** A connection can die without a word, and the lease would run out while a report waited on it. */
const ANSWER_WITHIN_MS = LEASE_MS / 4;

/** Sends the reports of one beat in one call. */
export function reporterFor(api: Api): Machine['report'] {
  const loader = new DataLoader<Report, Order>(
    (reports) =>
      api.runner.report.mutate([...reports], { signal: AbortSignal.timeout(ANSWER_WITHIN_MS) }),
    {
      cache: false,
      maxBatchSize: MOST_REPORTS,
      batchScheduleFn: (send) => setTimeout(send, 2),
    },
  );
  return (report) => loader.load(report).catch(() => 'repeat');
}

/**
 * Reports the log and the usage as they grow, and at least once a heartbeat, until `ended` fires.
 */
export async function keepReporting(
  lease: Lease,
  { log, produced, machine }: Attempt,
  { ended, stop }: { ended: AbortSignal; stop: () => void },
): Promise<void> {
  let known: Usage | undefined;
  for (let behind = false; ;) {
    if (!behind) await nextBeat(log, ended);
    const { offset, lines, isAll, confirm } = log.peek();
    // The last lines go with the result.
    if (ended.aborted && isAll) return;
    const { usage } = produced;
    const news = isDeepStrictEqual(usage, known) ? undefined : usage;
    const order = await machine.report({ ...lease, offset, lines, usage: news });
    if (order === 'repeat') await sleep(HEARTBEAT_MS);
    else {
      confirm();
      known = usage;
    }
    if (order === 'stop') stop();
    behind = !isAll;
  }
}

async function nextBeat(log: AttemptLog, ended: AbortSignal): Promise<void> {
  if (ended.aborted) return;
  if (log.peek().lines === '') {
    await new Promise<void>((resolve) => {
      const wake = (): void => {
        clearTimeout(timer);
        ended.removeEventListener('abort', wake);
        resolve();
      };
      const timer = setTimeout(wake, HEARTBEAT_MS);
      log.onWrite = wake;
      ended.addEventListener('abort', wake);
    });
    log.onWrite = () => undefined;
  }
  await sleep(GATHER_MS - (Date.now() % GATHER_MS), undefined, { signal: ended }).catch(
    () => undefined,
  );
}
