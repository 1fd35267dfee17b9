import pRetry from 'p-retry';
import { Repository } from '../../git/repository';
import type { Job } from '../../model/protocol/job';
import type { Outcome } from '../../model/run/outcome';
import { type Api, refusalIn } from '../../system/api-client';
import { machineVariables } from '../../system/sign-in/status';
import { errorText, say } from '../../text/message';
import { Refusal } from '../../text/refusal';
import { Meter } from '../agents/proxy/meter';
import { runBuiltin } from '../builtins';
import type { Attempt, Machine } from './context';
import { keepReporting, ledgerFor } from './heartbeat';
import { Inbox } from './inbox';
import { AttemptLog } from './log';
import { maskFiles, maskFor, maskOutcome } from './masking';
import { runCheckedAgentStep } from './second-check';

const STOPPED: Outcome = {
  kind: 'error',
  error: 'stopped',
  reason: say('It was stopped.', '已被停止。'),
};

async function perform(attempt: Attempt): Promise<Outcome> {
  const work = (): Promise<Outcome> =>
    attempt.job.skill.builtin ? runBuiltin(attempt) : runCheckedAgentStep(attempt);
  try {
    return await (attempt.machine.remote?.inClone(attempt, work) ?? work());
  } catch (error) {
    if (attempt.stopped.aborted) return STOPPED;
    if (error instanceof Refusal) return { kind: 'stuck', reason: error.text };
    return {
      kind: 'error',
      error: 'crash',
      reason: say(`The runner failed: ${errorText(error)}`, `执行器出错：${errorText(error)}`),
    };
  }
}

/** Does one job, from its first log line to the server's receipt. */
export async function runAttempt(
  api: Api,
  machine: Machine,
  job: Job,
  shutdown: AbortSignal,
): Promise<void> {
  const stopping = new AbortController();
  const ending = new AbortController();
  const stop = (): void => stopping.abort();
  if (shutdown.aborted) stop();
  shutdown.addEventListener('abort', stop);
  const lease = { attemptId: job.attemptId, token: job.token };
  const log = new AttemptLog(maskFor(job, await machineVariables(machine.home)));
  const attempt: Attempt = {
    job,
    machine,
    log,
    inbox: new Inbox(log),
    repository: new Repository(job.repository),
    stopped: stopping.signal,
    onActivity: () => undefined,
    produced: { artifacts: [] },
    hostPorts: new Set(),
    meter: new Meter(ledgerFor(api, lease, AbortSignal.any([stopping.signal, ending.signal]))),
  };
  const reporting = keepReporting(lease, attempt, { ended: ending.signal, stop });

  const outcome = maskOutcome(log.mask, await perform(attempt));
  attempt.produced.artifacts = maskFiles(log.mask, attempt.produced.artifacts);
  if ('reason' in outcome) log.note(outcome.reason.en, true);
  shutdown.removeEventListener('abort', stop);
  ending.abort();
  await reporting;

  const { offset, lines } = log.peek();
  const usage = attempt.meter.usage();
  const receipt = await pRetry(
    () =>
      api.runner.finish.mutate({
        ...lease,
        offset,
        lines,
        outcome,
        usage,
        ...attempt.inbox?.state(),
        ...attempt.produced,
      }),
    {
      // A full disk may last all night. Once the lease is lost, the server says so, and that ends
      // it.
      retries: Infinity,
      minTimeout: 250,
      maxTimeout: 5000,
      shouldRetry: ({ error }) => !shutdown.aborted && (refusalIn(error)?.httpStatus ?? 500) >= 500,
    },
  );
  if (receipt.kind === 'leaseLost' && machine.remote) {
    console.error(
      `The result of ${job.task.path} (${job.attemptId}) was refused: the server no longer waits for it.`,
    );
  }
}
