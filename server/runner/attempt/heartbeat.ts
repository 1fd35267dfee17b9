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
import { afterAwakeTime } from '../../system/awake-clock';
import type { AskLedger } from '../agents/proxy/meter';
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
  return (report) => loader.load(report).catch(() => undefined);
}

/** No call is made without the ledger's word, so one waits for as long as the server is away. */
export function ledgerFor(api: Api, lease: Lease, stopped: AbortSignal): AskLedger {
  async function ask(usage: Usage | undefined) {
    const signal = AbortSignal.any([stopped, AbortSignal.timeout(ANSWER_WITHIN_MS)]);
    const { refusal } = await api.runner.spend.mutate({ ...lease, usage }, { signal });
    return refusal;
  }
  return async (usage) => {
    for (;;) {
      stopped.throwIfAborted();
      try {
        return await ask(usage);
      } catch {
        await sleep(HEARTBEAT_MS, undefined, { signal: stopped });
      }
    }
  };
}

/**
 * Reports the log and the usage as they grow, and at least once a heartbeat, until `ended` fires.
 * An agent that has not been heard of for a whole lease is stopped: its step may be another's now.
 */
export async function keepReporting(
  lease: Lease,
  { job, log, meter, machine, inbox }: Attempt,
  { ended, stop }: { ended: AbortSignal; stop: () => void },
): Promise<void> {
  let known: Usage | undefined;
  let repliesSent = 0;
  let cancelLapse: (() => void) | undefined;
  for (let behind = false; ;) {
    if (!behind) await nextBeat(log, ended);
    const { offset, lines, isAll, confirm } = log.peek();
    // The last lines go with the result.
    if (ended.aborted && isAll) return cancelLapse?.();
    const usage = meter.usage();
    const news = isDeepStrictEqual(usage, known) ? undefined : usage;
    if (job.agent) cancelLapse ??= afterAwakeTime(LEASE_MS, stop);
    const { received, replies = [] } = inbox?.state() ?? {};
    const talk = { received, replies: replies.slice(repliesSent) };
    const order = await machine.report({ ...lease, offset, lines, usage: news, ...talk });
    if (order) {
      cancelLapse?.();
      cancelLapse = undefined;
    }
    if (!order || order === 'repeat') await sleep(HEARTBEAT_MS);
    else {
      confirm();
      known = usage;
      repliesSent = replies.length;
    }
    if (order === 'stop') stop();
    if (typeof order === 'object') inbox?.receive(order.messages);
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
