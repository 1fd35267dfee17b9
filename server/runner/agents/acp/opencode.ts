import fs from 'node:fs/promises';
import os from 'node:os';
import path from 'node:path';
import { vendorOf, vendorOfModel } from '../../../model/definitions/agent-products';
import { namesIn, writeWithFolders } from '../../../system/files';
import { agentCommand } from '../../../system/programs';
import { OPENCODE } from '../../../system/versions';
import { say } from '../../../text/message';
import { toolsOf } from '../../policy/permissions';
import { launch, succeeded } from '../../workspace/launcher';
import { unusedBrowserTools } from '../browser-server';
import type { Session } from '../rpc/session';
import { foreignRules, pluginSources } from './opencode-files';
import type { Profile } from './profile';

/** opencode's tools that only read, each with the role's tool that grants it. */
const GRANTED_BY = {
  glob: 'Glob',
  list: 'Glob',
  grep: 'Grep',
  webfetch: 'WebFetch',
  websearch: 'WebSearch',
};
const NEVER_USED = ['task', 'skill', 'question', 'lsp'];

function permissionsFor({ attempt, workspace }: Session, unreadFolders: string[]): object {
  const tools = toolsOf(attempt.job);
  const unread = unreadFolders.map((folder) => [
    `${path.relative(workspace.tree, folder)}/*`,
    'deny',
  ]);
  const denied = [
    ...NEVER_USED,
    ...unusedBrowserTools(attempt.job.skill).map((name) => `browser_${name}`),
  ];
  return Object.fromEntries([
    ['*', 'allow'],
    ['edit', 'ask'],
    ['read', tools.includes('Read') ? Object.fromEntries([['*', 'allow'], ...unread]) : 'deny'],
    ['bash', tools.includes('Bash') ? 'ask' : 'deny'],
    ...Object.entries(GRANTED_BY).map(([name, tool]) => [
      name,
      tools.includes(tool) ? 'allow' : 'deny',
    ]),
    ...denied.map((name) => [name, 'deny']),
  ]);
}

/** A model is `VENDOR/NAME`. Any other name is sent as it is to an OpenAI-compatible API. */
function modelSettings({ proxy }: Session, model: string): object {
  const vendor = vendorOfModel(model);
  const baseURL = `${proxy?.url}/${vendor === 'google' ? 'v1beta' : 'v1'}`;
  const provider = vendor ?? 'compatible';
  const name = vendor ? model.slice(vendor.length + 1) : model;
  return {
    model: `${provider}/${name}`,
    enabled_providers: [provider],
    provider: {
      [provider]: {
        ...(!vendor && { npm: '@ai-sdk/openai-compatible' }),
        options: { baseURL, apiKey: proxy?.key },
        models: { [name]: {} },
      },
    },
  };
}

const settingsFor = (session: Session, model: string, unreadFolders: string[]): object => ({
  ...modelSettings(session, model),
  permission: permissionsFor(session, unreadFolders),
  // Without this, a refusal ends the turn.
  experimental: { continue_loop_on_deny: true },
  agent: { title: { disable: true } },
  share: 'disabled',
  snapshot: false,
  formatter: false,
  lsp: false,
});

const SWITCHES = [
  'OPENCODE_PURE',
  'OPENCODE_DISABLE_PROJECT_CONFIG',
  'OPENCODE_DISABLE_CLAUDE_CODE',
  'OPENCODE_DISABLE_EXTERNAL_SKILLS',
  'OPENCODE_DISABLE_DEFAULT_PLUGINS',
  'OPENCODE_DISABLE_AUTOUPDATE',
  'OPENCODE_DISABLE_MODELS_FETCH',
  'OPENCODE_DISABLE_LSP_DOWNLOAD',
];

/**
 * At its start opencode installs a library into its settings folder, unless that seems done. The
 * variable that moves this folder reaches its commands too, so other programs' settings are linked.
 */
async function writeSettingsFolder({ thread: { home } }: Session): Promise<void> {
  const usual = path.join(os.homedir(), '.config');
  for (const name of await namesIn(usual)) {
    if (name !== 'opencode') await fs.symlink(path.join(usual, name), path.join(home, name));
  }
  const installed = { packages: { '': { dependencies: { '@opencode-ai/plugin': '*' } } } };
  await writeWithFolders(path.join(home, 'opencode/package-lock.json'), JSON.stringify(installed));
  await fs.mkdir(path.join(home, 'opencode/node_modules'));
}

const databaseOf = ({ thread }: Session): string => path.join(thread.kept, 'opencode.db');

const MOVE_SESSIONS = `
const database = new (require('node:sqlite').DatabaseSync)(process.argv[1]);
database.prepare('UPDATE session SET directory = ?').run(process.cwd());
database.close();`;

/**
 * A session stays in the folder that it began in, whatever folder it is loaded with. An agent could
 * write the database, so it is opened only in the sandbox.
 */
async function moveSessions(session: Session): Promise<boolean> {
  const { attempt, workspace, thread } = session;
  if (!thread.earlier) return false;
  const exit = await launch(attempt, workspace, {
    command: process.execPath,
    args: ['-e', MOVE_SESSIONS, databaseOf(session)],
    writable: [thread.kept],
    timeout: 60,
  });
  return succeeded(exit);
}

const WOULD_RUN_PLUGINS = say(
  "opencode would run the plugins in the checkout's .opencode or opencode.json, and no setting stops that.",
  'opencode 会运行检出目录中 .opencode 或 opencode.json 里的插件，且无法通过设置阻止。',
);

export const opencode: Profile = {
  vendor: ({ model }) => vendorOf('opencode', model),
  asksAboutEveryCommand: true,
  copiesWrites: true,
  async setUp(session, agent) {
    const { attempt, workspace, thread } = session;
    // A writer's files cannot be taken away. It reads a folder with foreign rules through the shell.
    const writes = attempt.job.skill.effect === 'write';
    const plugins = await pluginSources(workspace);
    if (writes && plugins.length > 0) return { obstacle: WOULD_RUN_PLUGINS };
    const foreign = await foreignRules(workspace);
    await writeSettingsFolder(session);
    const timeout = session.env.BASH_DEFAULT_TIMEOUT_MS;
    const unreadFolders = writes ? foreign.map((file) => path.dirname(file)) : [];
    return {
      command: agent.command ?? agentCommand('opencode'),
      args: ['acp', ...agent.args],
      needed: OPENCODE,
      canResume: await moveSessions(session),
      unwanted: writes ? [] : [...foreign, ...plugins],
      env: {
        ...session.env,
        ...Object.fromEntries(SWITCHES.map((name) => [name, '1'])),
        ...(timeout && { OPENCODE_EXPERIMENTAL_BASH_DEFAULT_TIMEOUT_MS: timeout }),
        XDG_CONFIG_HOME: thread.home,
        OPENCODE_DB: databaseOf(session),
        OPENCODE_CONFIG_CONTENT: JSON.stringify(
          settingsFor(session, agent.model ?? '', unreadFolders),
        ),
      },
    };
  },
};
