import type { Agent } from '../../../model/definitions/agent';
import { bypassingLoopback } from '../../../system/outbound';
import { machineVariables } from '../../../system/sign-in/status';
import { VENDORS, type Vendor, notSignedInTo, vendorSignIn } from '../../../system/sign-in/vendors';
import { type Message, say } from '../../../text/message';
import type { Attempt } from '../../attempt/context';
import { Gatekeeper } from '../../policy/gatekeeper';
import type { Workspace } from '../../workspace/workspace';
import { type AgentEnding, type Assignment, agentEnvironment } from '../agent';
import { browserServer } from '../browser-server';
import { type McpServer, skillServers } from '../mcp-servers';
import { type KeyProxy, withKeyProxy } from '../proxy/key-proxy';
import { vendorUpstream } from '../proxy/upstream';
import { type Thread, openThread } from './thread';

/** One run of an agent that speaks JSON-RPC, with all that stands between it and the machine. */
export interface Session {
  attempt: Attempt;
  workspace: Workspace;
  agent: Agent;
  assignment: Assignment;
  gatekeeper: Gatekeeper;
  thread: Thread;
  servers: Record<string, McpServer>;
  /** Holds no credential that the proxy adds. */
  env: Record<string, string>;
  /** Absent for an agent that signs in by itself. */
  proxy?: KeyProxy;
}

/** For a role whose promises this agent cannot keep. */
export function unfitFor({ job }: Attempt, why: Message): AgentEnding {
  const agent = job.agent?.name;
  return {
    kind: 'stuck',
    reason: say(
      `The agent "${agent}" cannot do the role ${job.skill.name}: ${why.en} Give the role another agent.`,
      `智能体“${agent}”无法担任角色 ${job.skill.name}：${why.zh}请为该角色换一个智能体。`,
    ),
  };
}

const NEEDS_CLAUDE = say(
  'only Claude Code loads Claude skills.',
  '只有 Claude Code 能加载 Claude 技能。',
);

export async function withSession(
  given: Pick<Session, 'attempt' | 'workspace' | 'agent' | 'assignment'>,
  vendor: Vendor | undefined,
  work: (session: Session) => Promise<AgentEnding>,
): Promise<AgentEnding> {
  const { attempt, workspace, agent, assignment } = given;
  if (attempt.job.skill.claude_skills?.length) return unfitFor(attempt, NEEDS_CLAUDE);
  const { preview, conflicts } = assignment;
  const own = agentEnvironment(attempt, workspace, agent, preview);
  const gatekeeper = new Gatekeeper(attempt, workspace, conflicts);
  const session: Session = {
    ...given,
    gatekeeper,
    thread: await openThread(attempt),
    servers: {
      ...(await skillServers(attempt, workspace)),
      ...(preview.browser && { browser: browserServer(workspace, preview.browser) }),
    },
    env: { NO_PROXY: bypassingLoopback(), no_proxy: bypassingLoopback(), ...own },
  };
  const ending = await (vendor ? throughProxy(session, vendor, work) : work(session));
  return gatekeeper.request ?? ending;
}

async function throughProxy(
  session: Session,
  vendor: Vendor,
  work: (session: Session) => Promise<AgentEnding>,
): Promise<AgentEnding> {
  const { attempt, thread } = session;
  const signIn = vendorSignIn(vendor, session.env, await machineVariables(attempt.machine.home));
  if (!signIn) return { kind: 'error', error: 'credentials', reason: notSignedInTo(vendor) };
  const env = Object.fromEntries(
    Object.entries(session.env).filter(([name]) => !VENDORS[vendor].proxied.includes(name)),
  );
  return withKeyProxy(vendorUpstream(vendor, signIn), attempt, async (proxy) => {
    const ending = await work({ ...session, env, proxy });
    await thread.noteContext(proxy.contextTokens() ?? 0);
    return ending;
  });
}
