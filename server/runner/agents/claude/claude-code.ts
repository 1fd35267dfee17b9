import fs from 'node:fs/promises';
import path from 'node:path';
import { PassThrough } from 'node:stream';
import type { Agent } from '../../../model/definitions/agent';
import { resultJsonSchema } from '../../../stories/guards/result';
import { hookIgnored, managedPolicy } from '../../../system/claude-policy';
import { claudeCommand } from '../../../system/programs';
import { CLAUDE_CODE, versionFault } from '../../../system/versions';
import type { Attempt } from '../../attempt/context';
import { Gatekeeper } from '../../policy/gatekeeper';
import { toolsOf } from '../../policy/permissions';
import { launch } from '../../workspace/launcher';
import type { Workspace } from '../../workspace/workspace';
import {
  type AgentEnding,
  type Assignment,
  type Driver,
  type RunAgent,
  agentEnvironment,
  endingWithoutResult,
} from '../agent';
import { browserServer, unusedBrowserTools } from '../browser-server';
import { skillServers } from '../mcp-servers';
import type { KeyProxy } from '../proxy/key-proxy';
import { openConversation } from './conversation';
import { claudeSkillArguments } from './extras';
import { type PermissionHook, withPermissionHook } from './hook';
import { withClaudeSignIn } from './sign-in';
import { ClaudeTranscript } from './transcript';

type ClaudeAgent = Extract<Agent, { type: 'claude-code' }>;

const SWITCHES = {
  CLAUDE_CODE_DISABLE_NONESSENTIAL_TRAFFIC: '1',
  CLAUDE_CODE_MAX_RETRIES: '3',
  CLAUDE_CODE_DISABLE_BACKGROUND_TASKS: '1',
  CLAUDE_CODE_DISABLE_AUTO_MEMORY: '1',
  CLAUDE_BYTE_STREAM_IDLE_TIMEOUT_MS: '120000',
  // By default it drops a reply after ten minutes of thinking, although pings keep coming.
  CLAUDE_STREAM_IDLE_TIMEOUT_MS: '3600000',
  API_TIMEOUT_MS: '3600000',
};

/** One run of Claude Code, with all that stands between it and the machine. */
interface Session {
  attempt: Attempt;
  workspace: Workspace;
  agent: ClaudeAgent;
  assignment: Assignment;
  tools: string[];
  /** Absent where the organisation allows only its own MCP servers. */
  servers?: object;
  hook: PermissionHook;
  proxy: Pick<KeyProxy, 'lastFailure'>;
  env: Record<string, string>;
  /** Fires when the agent must stop, to wait for a person. */
  parked: AbortSignal;
}

/**
 * With no setting source, Claude Code loads no rule, skill, hook or server from the checkout, which
 * a coder can write.
 */
async function argumentsFor({
  attempt,
  workspace,
  agent,
  assignment,
  tools,
  servers,
  hook,
}: Session): Promise<string[]> {
  const { skill } = attempt.job;
  const file = async (name: string, text: string): Promise<string> => {
    await fs.writeFile(path.join(workspace.scratch, name), text);
    return path.join(workspace.scratch, name);
  };
  return [
    ...(await claudeSkillArguments(attempt, workspace)),
    ...['-p', '--output-format', 'stream-json', '--verbose', '--input-format', 'stream-json'],
    '--replay-user-messages',
    ...['--permission-mode', 'dontAsk', '--tools', tools.join(','), '--setting-sources', ''],
    ...(servers
      ? [
          '--strict-mcp-config',
          '--mcp-config',
          await file('mcp.json', JSON.stringify({ mcpServers: servers })),
        ]
      : []),
    ...[
      '--settings',
      await file('settings.json', JSON.stringify({ disableAllHooks: false, hooks: hook.settings })),
    ],
    ...[
      '--disallowedTools',
      unusedBrowserTools(skill)
        .map((name) => `mcp__browser__${name}`)
        .join(),
    ],
    ...['--add-dir', workspace.input, workspace.output],
    ...[
      '--append-system-prompt-file',
      await file('role.md', assignment.prompt.role),
      '--system-prompt-snapshot',
      'off',
    ],
    ...[
      '--json-schema',
      JSON.stringify(resultJsonSchema(skill)),
      '--max-turns',
      String(agent.max_turns),
    ],
    ...(agent.model ? ['--model', agent.model] : []),
    ...agent.args,
  ];
}

/**
 * One that is too old, or only npm's placeholder, ends before its first event. Trying it again
 * would not help.
 */
async function installFault(
  { attempt, workspace }: Session,
  command: string,
): Promise<AgentEnding | undefined> {
  const exit = await launch(attempt, workspace, {
    command,
    args: ['--version'],
    env: SWITCHES,
    timeout: 30,
  });
  const reason =
    exit.kind === 'timedOut'
      ? undefined
      : versionFault(CLAUDE_CODE, exit.kind === 'exited' ? exit.tail : undefined);
  return reason && { kind: 'stuck', reason };
}

/** Without `client_composed`, an "@/path" in a PRD would pull that file in. */
const userLine = (content: string): string =>
  `${JSON.stringify({ type: 'user', client_composed: true, message: { role: 'user', content } })}\n`;

async function converse(session: Session): Promise<AgentEnding> {
  const { attempt, workspace, agent, assignment, hook, proxy } = session;
  const command = agent.command ?? claudeCommand();
  const conversation = await openConversation(attempt);
  const transcript = new ClaudeTranscript(attempt.log, attempt.inbox);
  const input = new PassThrough();
  const send = (content: string): void => void input.write(userLine(content));
  send(conversation.opening(assignment.sections ?? [assignment.prompt.brief]));
  attempt.inbox?.listen(send);
  const unfit = new AbortController();
  const exit = await launch(attempt, workspace, {
    command,
    args: [...conversation.args, ...(await argumentsFor(session))],
    env: { ...SWITCHES, CLAUDE_CONFIG_DIR: conversation.folder, ...session.env },
    writable: [conversation.folder],
    input,
    // After SIGINT it still saves its conversation.
    stopSignal: 'SIGINT',
    until: AbortSignal.any([session.parked, unfit.signal]),
    onStdout(text) {
      transcript.take(text);
      // A policy from a server or a device profile cannot be read beforehand.
      if (transcript.hasDenials && !hook.wasAsked()) {
        transcript.unfit ??= hookIgnored('allowManagedHooksOnly');
      }
      if (transcript.unfit) unfit.abort();
      // It exits once its input has ended, and it has dealt with all that was sent.
      if (transcript.hasResult) {
        attempt.inbox?.listen(undefined);
        input.end();
      }
    },
  });
  if (transcript.unfit) return { kind: 'stuck', reason: transcript.unfit };
  const ending = exit.kind === 'exited' ? transcript.ending(proxy.lastFailure()) : undefined;
  const neverBegan = !ending && !transcript.hasBegun && !agent.command;
  return (
    ending ??
    (neverBegan ? await installFault(session, command) : undefined) ??
    endingWithoutResult(agent, exit)
  );
}

/**
 * The user's own Claude Code. Only our hook grants a tool, and only the key proxy reaches the
 * model.
 */
const run: RunAgent<'claude-code'> = async (attempt, workspace, agent, assignment) => {
  const { job } = attempt;
  const { preview, conflicts } = assignment;
  const { hooksBlocked, serversFixed } = await managedPolicy();
  const ofSkill = await skillServers(attempt, workspace);
  const obstacle = hooksBlocked ?? (Object.keys(ofSkill).length > 0 ? serversFixed : undefined);
  if (obstacle) return { kind: 'stuck', reason: obstacle };

  const servers = serversFixed
    ? undefined
    : {
        ...ofSkill,
        ...(preview.browser && { browser: browserServer(workspace, preview.browser) }),
      };
  const tools = [...toolsOf(job), ...(job.skill.claude_skills?.length ? ['Skill'] : [])];
  const gatekeeper = new Gatekeeper(attempt, workspace, conflicts);
  const ending = await withClaudeSignIn(
    attempt,
    agentEnvironment(attempt, workspace, agent, preview),
    (env, proxy) =>
      withPermissionHook(
        attempt,
        gatekeeper,
        { tools, allowsServers: servers !== undefined, objection: assignment.objection },
        (hook) =>
          converse({
            attempt,
            workspace,
            agent,
            assignment,
            tools,
            servers,
            hook,
            proxy,
            env,
            parked: gatekeeper.parked,
          }),
      ),
  );
  return gatekeeper.request ?? ending;
};

export const claudeCodeDriver: Driver<'claude-code'> = {
  run,
  capabilities: {
    reportsActivity: true,
    resultBy: 'tool',
    needsRunnersBrowser: true,
    // It reaches the browser through an MCP server, which its organisation may forbid.
    browserObstacle: async () => (await managedPolicy()).serversFixed,
  },
};
