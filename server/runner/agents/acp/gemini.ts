import fs from 'node:fs/promises';
import path from 'node:path';
import { stringify } from 'smol-toml';
import { writeWithFolders } from '../../../system/files';
import { agentCommand } from '../../../system/programs';
import { GEMINI_CLI } from '../../../system/versions';
import { say } from '../../../text/message';
import { commandPolicy } from '../../policy/commands';
import { toolsOf } from '../../policy/permissions';
import { unusedBrowserTools } from '../browser-server';
import type { Session } from '../rpc/session';
import type { Profile } from './profile';
import { entriesNamed } from './set-aside';

/** Gemini CLI's tools, each with the role's tool that grants it. */
const GRANTED_BY = {
  run_shell_command: 'Bash',
  read_file: 'Read',
  read_many_files: 'Read',
  glob: 'Glob',
  list_directory: 'Glob',
  grep_search: 'Grep',
  web_fetch: 'WebFetch',
  google_web_search: 'WebSearch',
};
const NEVER_USED = ['ask_user', 'activate_skill', 'invoke_agent', 'save_memory'];

function settingsFor({ attempt, workspace }: Session): object {
  const tools = toolsOf(attempt.job);
  const lacking = Object.entries(GRANTED_BY).filter(([, tool]) => !tools.includes(tool));
  return {
    general: { enableAutoUpdate: false, plan: { enabled: false }, topicUpdateNarration: false },
    privacy: { usageStatisticsEnabled: false },
    security: { auth: { selectedType: 'gemini-api-key' } },
    model: { skipNextSpeakerCheck: true },
    context: {
      includeDirectories: [workspace.input, workspace.output],
      fileFiltering: { respectGitIgnore: false, respectGeminiIgnore: false },
    },
    tools: {
      exclude: [
        ...lacking.map(([name]) => name),
        ...NEVER_USED,
        ...unusedBrowserTools(attempt.job.skill).map((name) => `mcp_browser_${name}`),
      ],
      shell: { enableInteractiveShell: false, inactivityTimeout: attempt.job.skill.timeout },
    },
    advanced: { ignoreLocalEnv: true, autoConfigureMemory: false },
    experimental: { enableAgents: false },
    skills: { enabled: false },
    hooksConfig: { enabled: false },
  };
}

/** It runs commands that it takes for harmless without asking, unless its own policy denies them. */
const policyFor = ({ attempt }: Session): object => ({
  rule: commandPolicy(attempt.job).deny.map((commandPrefix) => ({
    toolName: 'run_shell_command',
    commandPrefix,
    decision: 'deny',
    priority: 900,
  })),
});

async function writeHome(session: Session): Promise<void> {
  const { workspace, thread } = session;
  const at = (file: string): string => path.join(thread.home, '.gemini', file);
  await writeWithFolders(at('settings.json'), JSON.stringify(settingsFor(session)));
  await writeWithFolders(at('policies/role.toml'), stringify(policyFor(session)));
  // It files conversations by project, so each of a step's checkouts is given the same name.
  await writeWithFolders(
    at('projects.json'),
    JSON.stringify({ projects: { [workspace.tree]: 'work' } }),
  );
  await writeWithFolders(at('tmp/work/.project_root'), workspace.tree);
  await fs.symlink(thread.kept, at('tmp/work/chats'));
}

const OWN_FILES = /^(?:GEMINI\.md|\.gemini)$/i;
const WOULD_LOAD_RULES = say(
  "Gemini CLI starts MCP servers and the browser only in a folder that it trusts, and would then load the checkout's GEMINI.md and .gemini.",
  'Gemini CLI 只在受信任的目录中启动 MCP 服务器和浏览器，而那样它会加载检出目录中的 GEMINI.md 和 .gemini。',
);

/**
 * Only trust lets it start MCP servers, and a trusted folder's own files are loaded. A role that does
 * not write works without those files. One that writes goes without its browser, if it can.
 */
async function settleTrust({ attempt, workspace, servers }: Session) {
  const { skill } = attempt.job;
  if (Object.keys(servers).length === 0) return { isTrusted: false };
  const unwanted = await entriesNamed(OWN_FILES, workspace.tree);
  if (unwanted.length === 0 || skill.effect !== 'write') return { isTrusted: true, unwanted };
  if (skill.smoke_test || Object.keys(skill.mcp_servers ?? {}).length > 0) return undefined;
  attempt.log.note(`It works without the browser. ${WOULD_LOAD_RULES.en}`);
  return { isTrusted: false };
}

export const gemini: Profile = {
  vendor: () => 'google',
  asksAboutEveryCommand: false,
  async setUp(session, agent) {
    const { thread, proxy } = session;
    const trust = await settleTrust(session);
    if (!trust) return { obstacle: WOULD_LOAD_RULES };
    await writeHome(session);
    return {
      command: agent.command ?? agentCommand('gemini'),
      args: ['--acp', ...(agent.model ? ['--model', agent.model] : []), ...agent.args],
      needed: GEMINI_CLI,
      canResume: true,
      unwanted: trust.unwanted,
      env: {
        ...session.env,
        GEMINI_CLI_HOME: thread.home,
        GEMINI_CLI_TRUST_WORKSPACE: String(trust.isTrusted),
        GEMINI_CLI_NO_RELAUNCH: 'true',
        GEMINI_API_KEY: proxy?.key ?? '',
        GOOGLE_GEMINI_BASE_URL: proxy?.url ?? '',
      },
    };
  },
};
