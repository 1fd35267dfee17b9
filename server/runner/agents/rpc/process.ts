import { PassThrough, type Readable, type Writable } from 'node:stream';
import { type Needed, versionFault } from '../../../system/versions';
import { errorText, say } from '../../../text/message';
import { type Exit, type Launch, launch } from '../../workspace/launcher';
import { type AgentEnding, endingWithoutResult } from '../agent';
import type { Session } from './session';

export interface Pipes {
  toAgent: Writable;
  fromAgent: Readable;
}

export interface Program extends Pick<Launch, 'command' | 'args' | 'env'> {
  /** Absent for a program that the harness does not know. */
  needed?: Needed;
}

/** Once its input has ended, an agent has this long to save its conversation and leave. */
const LEAVING_MS = 2000;

async function installFault(
  { attempt, workspace, thread }: Session,
  { command, env, needed }: Program,
): Promise<AgentEnding | undefined> {
  if (!needed) return undefined;
  const exit = await launch(attempt, workspace, {
    command,
    args: ['--version'],
    env,
    writable: [thread.home],
    timeout: 30,
  });
  if (exit.kind === 'timedOut') return undefined;
  const reason = versionFault(needed, exit.kind === 'exited' ? exit.tail : undefined);
  return reason && { kind: 'stuck', reason };
}

type Talked = { ending?: AgentEnding; fault?: unknown };

async function runProcess(
  { attempt, workspace, gatekeeper, thread, proxy }: Session,
  { command, args, env }: Program,
  talk: (pipes: Pipes) => Promise<AgentEnding | undefined>,
): Promise<Talked & { exit: Exit }> {
  // A late answer may be written after the end.
  const toAgent = new PassThrough().on('error', () => undefined);
  const fromAgent = new PassThrough();
  const overstayed = new AbortController();
  const talking = talk({ toAgent, fromAgent })
    .then<Talked, Talked>(
      (ending) => ({ ending }),
      (fault: unknown) => ({ fault }),
    )
    .finally(() => {
      toAgent.end();
      setTimeout(() => overstayed.abort(), LEAVING_MS).unref();
    });
  const exit = await launch(attempt, workspace, {
    command,
    args,
    env,
    writable: [thread.home, thread.kept],
    input: toAgent,
    onStdout: (text) => fromAgent.destroyed || fromAgent.write(text),
    until: AbortSignal.any([
      overstayed.signal,
      gatekeeper.parked,
      ...(proxy ? [proxy.gaveUp] : []),
    ]),
  }).finally(() => {
    fromAgent.end();
    return talking;
  });
  return { exit, ...(await talking) };
}

/**
 * Runs the agent for as long as `talk` speaks with it. What its provider last answered explains an
 * end without a result better than the agent's own words do.
 */
export async function converse(
  session: Session,
  program: Program,
  talk: (pipes: Pipes) => Promise<AgentEnding | undefined>,
): Promise<AgentEnding> {
  const { agent, proxy } = session;
  const { exit, ending, fault } = await runProcess(session, program, talk);
  if (ending?.kind === 'result') return ending;
  if (exit.kind === 'timedOut') return endingWithoutResult(agent, exit);
  const explained = proxy?.lastFailure() ?? ending;
  if (explained) return explained;

  const neverBegan = proxy?.contextTokens() === undefined;
  const unfit = neverBegan ? await installFault(session, program) : undefined;
  if (unfit) return unfit;
  if (exit.kind === 'notStarted') return endingWithoutResult(agent, exit);
  if (!fault) return endingWithoutResult(agent, { ...exit, code: 0 });
  const said = `${errorText(fault)}\n${exit.tail.slice(-1000)}`.trim();
  return {
    kind: 'error',
    error: 'crash',
    reason: say(`The agent crashed: ${said}`, `智能体崩溃：${said}`),
  };
}
