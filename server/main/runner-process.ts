import { type ChildProcess, fork } from 'node:child_process';
import { once } from 'node:events';
import { setTimeout as sleep } from 'node:timers/promises';
import type { Credentials } from '../api/caller';
import type { Control } from '../control/core/control';
import { releaseRunner } from '../control/dispatch/leases';
import { LOCAL_RUNNER } from '../model/protocol/runner';
import { packageFile } from '../system/package-root';
import { hashToken, newToken } from '../system/tokens';

const STOP_WITHIN_MS = 12_000;

/**
 * What the runner is told when it starts. It comes over the IPC channel, which no other process can
 * read.
 */
export interface RunnerStart {
  url: string;
  token: string;
  home: string;
}

function stop(child: ChildProcess): void {
  child.kill('SIGTERM');
  setTimeout(() => child.kill('SIGKILL'), STOP_WITHIN_MS).unref();
}

/**
 * Keeps a runner going as a child process until `abort` fires. It ends by itself if this process
 * dies.
 */
export async function superviseRunner(
  control: Control,
  { localTokens }: Credentials,
  { url, env }: { url: string; env: NodeJS.ProcessEnv },
  abort: AbortSignal,
): Promise<void> {
  while (!abort.aborted) {
    const token = newToken();
    localTokens.set(hashToken(token), { kind: 'runner', runnerId: LOCAL_RUNNER });
    // In its own process group, so that Ctrl-C reaches it through the server, in order.
    const child = fork(packageFile('dist/local-runner.js'), {
      env,
      // The folder that the server started in may be removed.
      cwd: '/',
      execArgv: [],
      detached: true,
      stdio: ['ignore', 'ignore', 'inherit', 'ipc'],
    });
    const onAbort = (): void => stop(child);
    abort.addEventListener('abort', onAbort);
    child.send({ url, token, home: control.home.root } satisfies RunnerStart, () => undefined);
    await once(child, 'exit');
    abort.removeEventListener('abort', onAbort);
    localTokens.delete(hashToken(token));
    // While the database is away, its leases are left to run out.
    await releaseRunner(control, LOCAL_RUNNER).catch(() => undefined);
    await sleep(250, undefined, { signal: abort }).catch(() => undefined);
  }
}
