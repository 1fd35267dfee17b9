import { Readable, Writable } from 'node:stream';
import {
  type ClientContext,
  type NewSessionRequest,
  PROTOCOL_VERSION,
  ndJsonStream,
} from '@agentclientprotocol/sdk';
import { resultJsonSchema } from '../../../stories/guards/result';
import { tooOld } from '../../../system/versions';
import { errorText, say } from '../../../text/message';
import { commandPolicy } from '../../policy/commands';
import type { AgentEnding, RunAgent } from '../agent';
import { RESULT_FILE, readResultFile } from '../result-file';
import { type Pipes, converse } from '../rpc/process';
import { type Session, unfitFor, withSession } from '../rpc/session';
import { AcpClient } from './client';
import { gemini } from './gemini';
import { Interruptions } from './interruptions';
import { opencode } from './opencode';
import { type Profile, type Start, anyAgent } from './profile';
import { withFilesAside } from './set-aside';

const PROFILES = { gemini, opencode };

const REMINDER = `You have not given your result. Finish the work, and write ${RESULT_FILE} into the output folder.`;
const DOES_NOT_ASK = say(
  'the role lists the commands that it may run, and the agent does not ask about every command.',
  '该角色限定了可运行的命令，而该智能体不会就每条命令征求许可。',
);

const pairs = (record: Record<string, string> = {}) =>
  Object.entries(record).map(([name, value]) => ({ name, value }));

const placeOf = ({ workspace, servers }: Session): NewSessionRequest => ({
  cwd: workspace.tree,
  mcpServers: Object.entries(servers).map(([name, server]) =>
    'url' in server
      ? { name, type: 'http', url: server.url, headers: pairs(server.headers) }
      : { name, command: server.command, args: server.args, env: pairs(server.env) },
  ),
});

/** The protocol has no system prompt, so the role starts a new session's first message. */
function roleText({ attempt, assignment }: Session): string {
  const { deny, ask } = commandPolicy(attempt.job);
  return [
    assignment.prompt.role,
    `A tool call that is cancelled, rejected or denied was refused by the harness: go on without it. It refuses these commands: ${[...deny, ...ask].join(', ')}.`,
    `result.schema.json is: ${JSON.stringify(resultJsonSchema(attempt.job.skill))}`,
  ].join('\n\n');
}

async function resume(session: Session, agent: ClientContext): Promise<string | undefined> {
  const sessionId = session.thread.earlier?.session;
  if (!sessionId) return undefined;
  try {
    await agent.request('session/load', { ...placeOf(session), sessionId });
    return sessionId;
  } catch (error) {
    session.attempt.log.note(`The earlier conversation is lost: ${errorText(error)}`);
    return undefined;
  }
}

async function openSession(session: Session, { canResume }: Start, agent: ClientContext) {
  const { thread, assignment } = session;
  const sections = assignment.sections ?? [assignment.prompt.brief];
  const role = roleText(session);
  const resumed = canResume && (await resume(session, agent));
  if (resumed) {
    // A session that was cut off may never have got its first message.
    const opening = await thread.begin(resumed, [...sections, role], thread.earlier);
    return { sessionId: resumed, opening };
  }
  const { sessionId } = await agent.request('session/new', placeOf(session));
  return { sessionId, opening: await thread.begin(sessionId, [role, ...sections]) };
}

/** Prompts until there is a result with nothing to mend. One that is missing is asked for once. */
async function promptForResult(
  { workspace, assignment }: Session,
  turns: Interruptions,
  opening: string,
): Promise<AgentEnding | undefined> {
  let wasReminded = false;
  for (let text = opening; ;) {
    const { tookMessage } = await turns.prompt(text);
    const ending = await readResultFile(workspace);
    if (ending?.kind === 'result') {
      const objection = await assignment.objection?.(ending.result);
      if (!objection) return ending;
      text = `Your result was refused. Mend this, and leave ${RESULT_FILE} as it should be:\n\n${objection}`;
    } else {
      // An agent may well stop after its reply to a person.
      if (wasReminded && !tookMessage) return ending;
      wasReminded = !tookMessage;
      text = ending && 'reason' in ending ? ending.reason.en : REMINDER;
    }
  }
}

async function talk(
  session: Session,
  program: Start,
  client: AcpClient,
  agent: ClientContext,
): Promise<AgentEnding | undefined> {
  const { proxy } = session;
  const { agentInfo } = await agent.request('initialize', {
    protocolVersion: PROTOCOL_VERSION,
    clientCapabilities: {},
  });
  const outdated = program.needed && tooOld(program.needed, agentInfo?.version ?? '0');
  if (outdated) return { kind: 'stuck', reason: outdated };

  const { sessionId, opening } = await openSession(session, program, agent);
  client.isPlayingBack = () => Boolean(program.canResume) && proxy?.contextTokens() === undefined;
  async function play(message: string): Promise<void> {
    const reasons = client.untoldRefusals
      .splice(0)
      .map((reason) => `A call was refused: ${reason}`);
    const text = [message, ...reasons].join('\n\n');
    try {
      await agent.request('session/prompt', { sessionId, prompt: [{ type: 'text', text }] });
    } finally {
      client.transcript.flush();
    }
  }
  const turns = new Interruptions(session.attempt.inbox, {
    play,
    cancel: () => agent.notify('session/cancel', { sessionId }),
  });
  client.onCallsEnded = () => turns.interruptIfAsked();
  return promptForResult(session, turns, opening);
}

function connect(
  session: Session,
  profile: Profile,
  program: Start,
  { toAgent, fromAgent }: Pipes,
) {
  const client = new AcpClient(session);
  if (profile.copiesWrites) client.app.onRequest('fs/write_text_file', () => ({}));
  const stream = ndJsonStream(Writable.toWeb(toAgent), Readable.toWeb(fromAgent) as ReadableStream);
  return client.app.connectWith(stream, (agent) => talk(session, program, client, agent));
}

/** An agent that speaks the Agent Client Protocol. */
export const runAcpAgent: RunAgent<'acp'> = async (attempt, workspace, agent, assignment) => {
  const profile = agent.profile ? PROFILES[agent.profile] : anyAgent;
  if (commandPolicy(attempt.job).allow && !profile.asksAboutEveryCommand) {
    return unfitFor(attempt, DOES_NOT_ASK);
  }
  const given = { attempt, workspace, agent, assignment };
  return withSession(given, profile.vendor(agent), async (session) => {
    const program = await profile.setUp(session, agent);
    if ('obstacle' in program) return unfitFor(attempt, program.obstacle);
    return withFilesAside(workspace, program.unwanted ?? [], () =>
      converse(session, program, (pipes) => connect(session, profile, program, pipes)),
    );
  });
};
