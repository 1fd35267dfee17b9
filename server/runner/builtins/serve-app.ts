import { setTimeout as sleep } from 'node:timers/promises';
import { HEARTBEAT_MS, LEASE_MS } from '../../model/protocol/job';
import type { Outcome } from '../../model/run/outcome';
import type { Api } from '../../system/api-client';
import { type Dialer, dialerTo } from '../../system/sandbox/dialer';
import { Tunnel, splice } from '../../system/tunnel';
import { failingLines } from '../../text/failing-lines';
import { type Message, say, verbatim } from '../../text/message';
import type { Attempt } from '../attempt/context';
import { type Preview, withPreview } from '../attempt/preview';
import { currentCode } from '../workspace/advance';
import { withNetwork } from '../workspace/network';
import { ensureSetup } from '../workspace/setup';

function didNotStart({ en, zh }: Message): Outcome {
  return {
    kind: 'stuck',
    reason: say(
      `The app did not start.\n${failingLines(en, 2000)}`,
      `应用未能启动。\n${failingLines(zh, 2000)}`,
    ),
  };
}

/** Carries visitors' connections to the app, until it exits or nobody needs it. */
async function carryVisits(
  { job, machine, stopped }: Attempt,
  { port, exited }: Preview,
  dialer: Dialer,
) {
  const { runner } = machine.api as Api;
  const lease = { attemptId: job.attemptId, token: job.token };
  const over = new AbortController();
  const ended = AbortSignal.any([stopped, over.signal, exited ?? []].flat());
  const patience = () => ({ signal: AbortSignal.any([ended, AbortSignal.timeout(LEASE_MS)]) });
  const tunnel = new Tunnel((visit) =>
    dialer.dial().then(
      (app) => splice(visit, app),
      () => visit.destroy(),
    ),
  );

  // Frames may have been lost with a call, so both ends then cut every connection.
  let hasFailed = false;

  async function receive(): Promise<void> {
    const question = { ...lease, port, reset: hasFailed };
    const frames = await runner.fromVisitors.mutate(question, patience());
    if (question.reset) hasFailed = false;
    if (frames) tunnel.give(frames);
    else over.abort();
  }
  async function send(): Promise<void> {
    const frames = await tunnel.take(ended);
    if (frames.length > 0) await runner.toVisitors.mutate({ ...lease, frames }, patience());
  }
  async function repeat(work: () => Promise<void>): Promise<void> {
    while (!ended.aborted) {
      await work().catch(() => {
        hasFailed = true;
        tunnel.reset();
        return sleep(HEARTBEAT_MS, undefined, { signal: ended }).catch(() => undefined);
      });
    }
  }
  await Promise.all([repeat(receive), repeat(send)]);
  tunnel.reset();
  stopped.throwIfAborted();
}

/** Runs the preview of one commit for people, who reach it through the server. */
export function serveApp(attempt: Attempt): Promise<Outcome> {
  const code = currentCode(attempt.job);
  return attempt.machine.workspaces.use(attempt, 'app', code, async (workspace) => {
    const setupFailure = await ensureSetup(attempt, workspace, code.head);
    if (setupFailure !== undefined) return didNotStart(verbatim(setupFailure));
    return withPreview(attempt, workspace, async (preview) => {
      if (preview.failure) return didNotStart(preview.failure);
      await withNetwork(attempt, workspace, async (network) => {
        const dialer = dialerTo(preview.port, network?.entrance);
        await carryVisits(attempt, preview, dialer).finally(() => dialer.close());
      });
      return { kind: 'passed', outputs: {} };
    });
  });
}
