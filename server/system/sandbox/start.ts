import { type ChildProcess, spawn } from 'node:child_process';
import type { Duplex, Readable } from 'node:stream';
import { STATUS_FD, type Wrapped } from './bubblewrap';

export interface Started {
  child: ChildProcess & { stdout: Readable; stderr: Readable };
  /**
   * The process group to ask to stop. Bubblewrap itself would take everything down with it, without
   * grace.
   */
  group: () => number | undefined;
  /**
   * Once it has ended: whether it was the command that ended, and not the making of its sandbox.
   */
  didRun: () => boolean;
}

/** Starts a command line from `confine` in a process group of its own. */
export function startConfined(
  { command, args, cwd, env, feeds }: Wrapped,
  input: string | Readable,
): Started {
  const pipes = feeds ? STATUS_FD + 1 + feeds.length : STATUS_FD;
  const child = spawn(command, args, {
    cwd,
    env: env as NodeJS.ProcessEnv,
    detached: true,
    stdio: Array<'pipe'>(pipes).fill('pipe'),
  }) as Started['child'];
  const streams = (child.stdio ?? []) as unknown as Duplex[];
  // A child need not read what it is given.
  const feed = (fd: number, text: string): void =>
    void streams[fd]?.on('error', () => undefined).end(text);
  if (typeof input === 'string') feed(0, input);
  else if (streams[0]) input.pipe(streams[0].on('error', () => undefined));
  feeds?.forEach((text, index) => feed(STATUS_FD + 1 + index, text));
  let status = '';
  streams[STATUS_FD]?.setEncoding('utf8').on('data', (text: string) => (status += text));
  return {
    child,
    group: () => Number(/"child-pid": (\d+)/.exec(status)?.[1]) || child.pid,
    didRun: () => !feeds || child.signalCode !== null || status.includes('"exit-code"'),
  };
}
