import path from 'node:path';
import { parse } from 'jsonc-parser';
import type { Agent } from '../model/definitions/agent';
import { isRecord } from '../text/expressions/references';
import { type Message, say } from '../text/message';
import { namesIn, readIfThere } from './files';

/**
 * What an organisation has laid down for Claude Code on this machine. The harness never hides it
 * from Claude Code.
 */
export interface ManagedPolicy {
  /** Why no agent can work here, if the harness's permission hook would be ignored. */
  hooksBlocked?: Message;
  /** Set where Claude Code takes MCP servers from the organisation alone. */
  serversFixed?: Message;
}

const HOOK_SWITCHES = ['allowManagedHooksOnly', 'disableAllHooks'];

export const hookIgnored = (cause: string): Message =>
  say(
    `Your organisation's settings make Claude Code ignore the hook through which the harness grants each tool (${cause}). Ask its administrator to lift that for this machine, or use a runner or an agent that it does not apply to.`,
    `贵组织的设置使 Claude Code 忽略了用于授予各工具权限的钩子（${cause}）。请让管理员为本机解除该限制，或改用不受其约束的执行器或智能体。`,
  );

const serversFixedBy = (file: string): Message =>
  say(
    `Because of ${file}, Claude Code takes no MCP server from the harness. Its agents have no browser, so they cannot look at pages, and skills that name MCP servers cannot run.`,
    `由于 ${file}，Claude Code 不接受额外的 MCP 服务。其智能体没有浏览器，无法查看页面；指定了 MCP 服务的技能也无法运行。`,
  );

/** A file that this user cannot read does not bind Claude Code either. */
const readable = (file: string): Promise<string | undefined> =>
  readIfThere(file).catch(() => undefined);

export async function managedPolicy(): Promise<ManagedPolicy> {
  const folder =
    process.platform === 'darwin' ? '/Library/Application Support/ClaudeCode' : '/etc/claude-code';
  const dropIns = (await namesIn(path.join(folder, 'managed-settings.d')).catch(() => [])).filter(
    (name) => /^[^.].*\.json$/.test(name),
  );
  const files = [
    'managed-settings.json',
    ...dropIns.sort().map((name) => `managed-settings.d/${name}`),
  ];

  // A later file overrules an earlier one.
  const switchedOnBy = new Map<string, string>();
  for (const file of files.map((name) => path.join(folder, name))) {
    const settings: unknown = parse((await readable(file)) ?? '');
    if (!isRecord(settings)) continue;
    for (const name of HOOK_SWITCHES) {
      if (settings[name] === true) switchedOnBy.set(name, `${name} in ${file}`);
      if (settings[name] === false) switchedOnBy.delete(name);
    }
  }
  const [cause] = switchedOnBy.values();
  const serversFile = path.join(folder, 'managed-mcp.json');
  const hasServers = (await readable(serversFile)) !== undefined;
  return {
    hooksBlocked: cause ? hookIgnored(cause) : undefined,
    serversFixed: hasServers ? serversFixedBy(serversFile) : undefined,
  };
}

/** The policy that binds any of these agents. */
export const policyOver = async (agents: Agent[]): Promise<ManagedPolicy> =>
  agents.some(({ type }) => type === 'claude-code') ? managedPolicy() : {};
