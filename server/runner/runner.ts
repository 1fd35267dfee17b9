import { setMaxListeners } from 'node:events';
import fs from 'node:fs/promises';
import path from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { HEARTBEAT_MS } from '../model/protocol/job';
import type { Api } from '../system/api-client';
import type { Home } from '../system/home';
import { tryLock } from '../system/process-lock';
import { errorText, say } from '../text/message';
import { Refusal } from '../text/refusal';
import { runAttempt } from './attempt/attempt';
import type { Machine, Remote } from './attempt/context';
import { reporterFor } from './attempt/heartbeat';
import { Passes } from './checks/passes';
import { WorkspacePool } from './workspace/pool';

/** Time for an earlier runner to save its work and go. */
const HANDOVER_MS = 20_000;
const CLEAR_EVERY_MS = 3_600_000;

/** Claims and runs attempts until `shutdown` fires, and then until those under way have stopped. */
export async function runRunner(
  api: Api,
  home: Home,
  shutdown: AbortSignal,
  remote?: Remote,
): Promise<void> {
  await fs.mkdir(home.runner, { recursive: true, mode: 0o700 });
  const unlock = tryLock(path.join(home.runner, 'runner.lock'), HANDOVER_MS);
  if (!unlock) {
    throw new Refusal(
      say(
        `Another runner is using ${home.runner}. Give this one a data folder of its own, in HARNESS_HOME.`,
        `另一个执行器正在使用 ${home.runner}。请用 HARNESS_HOME 为这个执行器指定单独的数据目录。`,
      ),
    );
  }
  setMaxListeners(0, shutdown);
  await remote?.greet();
  const workspaces = await WorkspacePool.recover(home);
  const clearIdle = (): void =>
    void workspaces
      .clearIdle(Date.now())
      .catch((error: unknown) =>
        console.error(`Idle workspaces stay for now: ${errorText(error)}`),
      );
  clearIdle();
  const clearing = setInterval(clearIdle, CLEAR_EVERY_MS);
  const machine: Machine = {
    api,
    home,
    remote,
    workspaces,
    report: reporterFor(api),
    passes: new Passes(),
    portsInUse: new Set(),
  };

  const underWay = new Set<Promise<void>>();
  while (!shutdown.aborted) {
    const job = await api.runner.claim
      .mutate(undefined, { signal: shutdown })
      .catch((error: unknown) => {
        remote?.claimFailed(error);
        return sleep(HEARTBEAT_MS, null, { signal: shutdown }).catch(() => null);
      });
    if (!job) continue;
    const work = runAttempt(api, machine, job, shutdown)
      .catch(
        (error: unknown) =>
          void (
            shutdown.aborted ||
            console.error(
              `The result of ${job.task.path} did not reach the server: ${errorText(error)}`,
            )
          ),
      )
      .finally(() => underWay.delete(work));
    underWay.add(work);
  }
  clearInterval(clearing);
  await Promise.all(underWay);
  await workspaces.idleNetworks.closeAll();
  unlock();
}
