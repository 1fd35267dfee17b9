import fs from 'node:fs/promises';
import path from 'node:path';
import { stringify } from 'smol-toml';
import { toolsOf } from '../../policy/permissions';
import { unusedBrowserTools } from '../browser-server';
import type { McpServer } from '../mcp-servers';
import type { Session } from '../rpc/session';

/** Not OPENAI_API_KEY, which may be a variable of the project under test. */
const KEY_VARIABLE = 'HARNESS_PROXY_KEY';

/**
 * An untrusted project gives Codex no rule, hook, setting or server, and makes it ask about every
 * command. A login shell would reset PATH, and what is typed into a terminal is never asked about.
 */
const configFor = ({ attempt, workspace, proxy }: Session): object => ({
  model_provider: 'harness',
  model_providers: {
    harness: {
      name: 'harness',
      base_url: `${proxy?.url}/v1`,
      env_key: KEY_VARIABLE,
      wire_api: 'responses',
      request_max_retries: 2,
      stream_max_retries: 2,
      stream_idle_timeout_ms: 3_600_000,
    },
  },
  projects: { [workspace.tree]: { trust_level: 'untrusted' } },
  project_doc_max_bytes: 0,
  skills: { include_instructions: false },
  web_search: toolsOf(attempt.job).includes('WebSearch') ? 'live' : 'disabled',
  allow_login_shell: false,
  shell_environment_policy: {
    inherit: 'all',
    ignore_default_excludes: true,
    exclude: [KEY_VARIABLE],
  },
  check_for_update_on_startup: false,
  agents: { enabled: false },
  analytics: { enabled: false },
  features: {
    plugins: false,
    apps: false,
    goals: false,
    unified_exec_tty: false,
    shell_snapshot: false,
  },
});

/** Writes Codex's settings, and gives the variables that lead it to them. */
export async function setUpCodex(session: Session): Promise<Record<string, string>> {
  const { home, kept } = session.thread;
  await fs.writeFile(path.join(home, 'config.toml'), stringify(configFor(session)));
  await fs.symlink(kept, path.join(home, 'sessions'));
  return {
    ...session.env,
    CODEX_HOME: home,
    CODEX_SQLITE_HOME: kept,
    [KEY_VARIABLE]: session.proxy?.key ?? '',
  };
}

function serverSettings({ attempt }: Session, name: string, server: McpServer): object {
  return {
    ...('url' in server ? { url: server.url, http_headers: server.headers } : server),
    required: true,
    startup_timeout_sec: 120,
    default_tools_approval_mode: 'approve',
    disabled_tools: name === 'browser' ? unusedBrowserTools(attempt.job.skill) : [],
  };
}

/** For a new thread, and again for one that goes on. Codex's own sandbox fails inside ours. */
export const threadSettings = (session: Session): object => ({
  cwd: session.workspace.tree,
  model: session.agent.model,
  approvalPolicy: 'untrusted',
  approvalsReviewer: 'user',
  sandbox: 'danger-full-access',
  config: {
    mcp_servers: Object.fromEntries(
      Object.entries(session.servers).map(([name, server]) => [
        name,
        serverSettings(session, name, server),
      ]),
    ),
  },
});
