import { once } from 'node:events';
import type { Readable } from 'node:stream';
import { afterAwakeTime } from '../../system/awake-clock';
import { removeAll } from '../../system/files';
import type { Wrapped } from '../../system/sandbox/bubblewrap';
import type { PrivateNetwork } from '../../system/sandbox/private-network';
import { startConfined } from '../../system/sandbox/start';
import { newId } from '../../system/tokens';
import { type Message, errorText, joinMessages, say, verbatim } from '../../text/message';
import type { Attempt } from '../attempt/context';
import { closedPortAdvice } from './closed-ports';
import { confineTo } from './confinement';
import { MARK, killMarked, signalProcess } from './leftovers';
import { openPorts, withNetwork } from './network';
import type { Workspace } from './workspace';

export interface Launch {
  command: string;
  args: string[];
  env?: Record<string, string>;
  input?: string | Readable;
  /** Paths that the sandbox opens to this child, beyond its workspace. */
  readable?: string[];
  writable?: string[];
  /** Seconds; by default the skill's. */
  timeout?: number;
  /** Ends it early, without stopping the attempt. */
  until?: AbortSignal;
  stopSignal?: NodeJS.Signals;
  /** Takes standard output instead of the log. */
  onStdout?: (text: string) => void;
  onStderr?: (text: string) => void;
  /** Sees standard output, wherever that goes. */
  copyStdout?: (text: string) => void;
  /** Sees all that goes to the log. */
  onOutput?: (text: string) => void;
}

/** `tail` is the end of what it printed. */
export type Exit =
  | { kind: 'exited'; code: number; tail: string }
  | { kind: 'timedOut'; tail: string }
  | { kind: 'notStarted'; cause: string };

const GRACE_MS = 5000;
const TAIL_CHARACTERS = 30_000;
const KILLED = 137;

export const shell = (script: string): Pick<Launch, 'command' | 'args'> => ({
  command: 'sh',
  args: ['-c', script],
});

export const succeeded = (exit: Exit): boolean => exit.kind === 'exited' && exit.code === 0;

export function exitMessage(exit: Exit): Message {
  if (exit.kind === 'notStarted') return verbatim(exit.cause);
  const ending =
    exit.kind === 'timedOut'
      ? say('(stopped at its time limit)', '（已达时间上限，被停止）')
      : say(`(exit status ${exit.code})`, `（退出状态 ${exit.code}）`);
  const tail = exit.tail.trim();
  return tail ? joinMessages([verbatim(tail), ending]) : ending;
}

export const describeExit = (exit: Exit): string => exitMessage(exit).en;

/**
 * Starts every child of an attempt, in the sandbox. Nothing that it started outlives it. Throws if
 * the attempt is stopped.
 */
export function launch(attempt: Attempt, workspace: Workspace, request: Launch): Promise<Exit> {
  return withNetwork(attempt, workspace, async (network) => {
    if (!network) return launchIn(attempt, workspace, request);
    const ports = await openPorts(attempt);
    await network.connect(ports);
    const exit = await launchIn(attempt, workspace, request, network);
    if (exit.kind === 'notStarted' || succeeded(exit)) return exit;
    const advice = await closedPortAdvice(exit.tail, ports);
    if (!advice) return exit;
    attempt.log.note(advice, true);
    return { ...exit, tail: `${exit.tail.trimEnd()}\n${advice}` };
  });
}

async function launchIn(
  attempt: Attempt,
  workspace: Workspace,
  request: Launch,
  network?: PrivateNetwork,
): Promise<Exit> {
  const confined = await confineTo(attempt, workspace, request, network);
  try {
    return await supervise(attempt, workspace, request, confined);
  } finally {
    if (confined.temporary) await removeAll(confined.temporary);
  }
}

async function supervise(
  { stopped, log, job }: Attempt,
  workspace: Workspace,
  request: Launch,
  confined: Wrapped,
): Promise<Exit> {
  const mark = `${workspace.mark}${newId()}`;
  stopped.throwIfAborted();
  const { child, group, didRun } = startConfined(
    { ...confined, env: { ...confined.env, [MARK]: mark } },
    request.input ?? '',
  );
  const { pid } = child;
  if (pid === undefined) {
    return { kind: 'notStarted', cause: errorText((await once(child, 'error'))[0]) };
  }

  let tail = '';
  const toLog = (text: string): void => {
    tail = (tail + text).slice(-TAIL_CHARACTERS);
    log.write({ kind: 'output', text });
    request.onOutput?.(text);
  };
  const stdout = log.mask.stream((text) => {
    (request.onStdout ?? toLog)(text);
    request.copyStdout?.(text);
  });
  const stderr = log.mask.stream(request.onStderr ?? toLog);
  child.stdout.setEncoding('utf8').on('data', stdout.write).on('end', stdout.end);
  child.stderr.setEncoding('utf8').on('data', stderr.write).on('end', stderr.end);

  const timers: NodeJS.Timeout[] = [];
  let timedOut = false;
  const end = (): void => {
    signalProcess(-(group() ?? pid), request.stopSignal ?? 'SIGTERM');
    timers.push(setTimeout(() => signalProcess(-pid, 'SIGKILL'), GRACE_MS));
  };
  const cancelLimit = afterAwakeTime((request.timeout ?? job.skill.timeout) * 1000, () => {
    timedOut = true;
    end();
  });
  for (const signal of [stopped, request.until]) signal?.addEventListener('abort', end);
  if (request.until?.aborted) end();
  child.once('exit', () => {
    signalProcess(-pid, 'SIGKILL');
    // A bubblewrap that ends by itself takes its process namespace with it.
    if (!confined.feeds || child.signalCode !== null) killMarked(mark);
    // A process that escaped both would hold the pipes open for ever.
    timers.push(
      setTimeout(
        () => [child.stdout, child.stderr].forEach((stream) => stream.destroy()),
        GRACE_MS,
      ),
    );
  });

  const [exitCode] = (await once(child, 'close')) as [number | null];
  cancelLimit();
  timers.forEach(clearTimeout);
  for (const signal of [stopped, request.until]) signal?.removeEventListener('abort', end);
  stopped.throwIfAborted();
  if (!timedOut && !didRun()) {
    return { kind: 'notStarted', cause: tail.trim() || `${request.command} could not be started` };
  }
  return timedOut ? { kind: 'timedOut', tail } : { kind: 'exited', code: exitCode ?? KILLED, tail };
}
