import { z } from 'zod';
import { resultJsonSchema } from '../../../stories/guards/result';
import { agentCommand } from '../../../system/programs';
import { CODEX, tooOld } from '../../../system/versions';
import { errorText } from '../../../text/message';
import type { AgentEnding, Driver, RunAgent } from '../agent';
import { type Pipes, converse } from '../rpc/process';
import { type Session, withSession } from '../rpc/session';
import { type Connection, connect } from './connection';
import { setUpCodex, threadSettings } from './settings';
import { Turns } from './turns';

const RESULT_TOOL = 'structured_output';
const REMINDER = `You have not given your result. Finish the work, and give it through the ${RESULT_TOOL} tool.`;

const greetingSchema = z.object({ userAgent: z.string() });
const threadSchema = z.object({ thread: z.object({ id: z.string() }) });

async function resumes(session: Session, { rpc }: Connection, threadId: string): Promise<boolean> {
  try {
    await rpc.request('thread/resume', {
      ...threadSettings(session),
      threadId,
      excludeTurns: true,
    });
    return true;
  } catch (error) {
    session.attempt.log.note(`The earlier conversation is lost: ${errorText(error)}`);
    return false;
  }
}

async function startThread(session: Session, { rpc }: Connection): Promise<string> {
  const resultTool = {
    type: 'function',
    name: RESULT_TOOL,
    description: 'The structured output tool. Hands in your result, once the work is done.',
    inputSchema: resultJsonSchema(session.attempt.job.skill),
  };
  const started: unknown = await rpc.request('thread/start', {
    ...threadSettings(session),
    developerInstructions: session.assignment.prompt.role,
    dynamicTools: [resultTool],
  });
  return threadSchema.parse(started).thread.id;
}

async function talk(session: Session, pipes: Pipes): Promise<AgentEnding | undefined> {
  const { thread, assignment } = session;
  const connection = connect(pipes);
  const turns = new Turns(session, connection);
  const greeting: unknown = await connection.rpc.request('initialize', {
    clientInfo: { name: 'story-harness', version: '1' },
    capabilities: { experimentalApi: true },
  });
  const version = /\/(\d+\.\d+\.\d+)/.exec(greetingSchema.parse(greeting).userAgent)?.[1];
  const outdated = tooOld(CODEX, version ?? '0');
  if (outdated) return { kind: 'stuck', reason: outdated };
  connection.rpc.notify('initialized', undefined);

  const isResumed = thread.earlier && (await resumes(session, connection, thread.earlier.session));
  const earlier = isResumed ? thread.earlier : undefined;
  const threadId = earlier?.session ?? (await startThread(session, connection));
  const sections = assignment.sections ?? [assignment.prompt.brief];
  try {
    await turns.play(threadId, await thread.begin(threadId, sections, earlier));
    if (!turns.given) await turns.play(threadId, REMINDER);
  } catch (error) {
    // A result stands although the model's last words after it did not come.
    if (!turns.given) throw error;
  }
  return turns.given;
}

/** The user's own Codex, through its app server. It asks before every command and edit. */
const run: RunAgent<'codex'> = (attempt, workspace, agent, assignment) =>
  withSession({ attempt, workspace, agent, assignment }, 'openai', async (session) => {
    const program = {
      command: agent.command ?? agentCommand('codex'),
      args: ['app-server', ...agent.args],
      env: await setUpCodex(session),
      needed: CODEX,
    };
    return converse(session, program, (pipes) => talk(session, pipes));
  });

export const codexDriver: Driver<'codex'> = {
  run,
  capabilities: { reportsActivity: true, resultBy: 'tool', needsRunnersBrowser: true },
};
