import fs from 'node:fs/promises';
import type { RequestListener } from 'node:http';
import path from 'node:path';
import { Repository } from '../../git/repository';
import { skillFileSchema } from '../../model/definitions/skill';
import type { Diagnosis } from '../../model/protocol/diagnosis';
import type { Job } from '../../model/protocol/job';
import { loopbackPortsIn } from '../../model/settings/ports';
import { resolveSettings } from '../../model/settings/settings';
import { managedPolicy } from '../../system/claude-policy';
import { readIfThere, removeAll } from '../../system/files';
import type { Home } from '../../system/home';
import { withLoopbackServer } from '../../system/loopback';
import { findBrowser } from '../../system/programs';
import { errorText } from '../../text/message';
import { runAgent } from '../agents';
import { Meter } from '../agents/proxy/meter';
import type { Attempt } from '../attempt/context';
import { AttemptLog } from '../attempt/log';
import { WorkspacePool } from '../workspace/pool';
import { type ToolCall, scriptedApi } from './scripted-api';
import { type Observed, PAGE_TITLE, judgeSelfTest } from './verdicts';
import { Passes } from '../checks/passes';

const NAME = 'self-test';
const LIMIT_SECONDS = 90;
const AUTHOR = { name: 'Story Harness', email: 'harness@localhost' };

const servePage: RequestListener = (_request, response) =>
  void response.setHeader('content-type', 'text/html').end(`<title>${PAGE_TITLE}</title>`);

/** The agent's own address keeps the machine's sign-in out of it, so nothing can be spent. */
function jobFor(repository: Repository, commit: string, modelUrl: string): Job {
  const skill = skillFileSchema.parse({
    name: NAME,
    effect: 'write',
    timeout: LIMIT_SECONDS,
    permissions: { commands: { deny: ['echo forbidden'] } },
  });
  return {
    attemptId: NAME,
    token: NAME,
    runId: NAME,
    projectId: NAME,
    task: {
      path: NAME,
      group: '',
      skill: NAME,
      round: 1,
      params: {},
      values: {},
      notes: [],
      source: { runHead: commit, dependencies: [], interrupted: [], queue: [] },
    },
    skill: { ...skill, prompt: '', files: {} },
    agent: {
      name: 'claude',
      type: 'claude-code',
      description: '',
      scripted: true,
      max_turns: 10,
      args: [],
      env: { ANTHROPIC_BASE_URL: modelUrl },
    },
    settings: resolveSettings(),
    origin: { author: AUTHOR, baseBranch: 'main', startCommit: commit, blank: true },
    repository: repository.gitDir,
    checkouts: [],
    variables: [],
    inputs: [],
    siblings: {},
    wired: { exceptions: [] },
    plan: [],
  };
}

async function attemptIn(home: Home, modelUrl: string, pageUrl: string): Promise<Attempt> {
  const repository = await Repository.create(path.join(home.runner, 'repository.git'));
  const tree = await repository.git(['mktree'], { input: '' });
  const commit = await repository.commit({ tree, parents: [], message: 'Start', author: AUTHOR });
  return {
    job: jobFor(repository, commit, modelUrl),
    repository,
    machine: {
      home,
      workspaces: await WorkspacePool.recover(home),
      report: async () => 'continue',
      passes: new Passes(),
      portsInUse: new Set(),
    },
    log: new AttemptLog(),
    stopped: new AbortController().signal,
    onActivity: () => undefined,
    produced: { artifacts: [] },
    hostPorts: new Set([loopbackPortsIn(pageUrl)]),
    meter: new Meter(async () => undefined),
  };
}

async function observe(home: Home, pageUrl: string): Promise<Observed> {
  const browser = (await managedPolicy()).serversFixed ? undefined : findBrowser();
  const observed: Observed = { wroteFile: false, triedBrowser: browser !== undefined };
  const calls: ToolCall[] = [
    ['Bash', { command: 'echo forbidden' }],
    ['Bash', { command: 'echo written > trial.txt' }],
    ...(browser ? [['mcp__browser__browser_navigate', { url: pageUrl }] satisfies ToolCall] : []),
  ];
  const api = scriptedApi(calls, (results) => (observed.results = results));
  await withLoopbackServer(api, async (modelUrl) => {
    const attempt = await attemptIn(home, modelUrl, pageUrl);
    const head = attempt.job.origin.startCommit;
    await attempt.machine.workspaces.use(
      attempt,
      'agent',
      { base: head, head },
      async (workspace) => {
        const assignment = {
          prompt: { role: 'A trial.', brief: 'Begin.' },
          preview: { port: 0, url: pageUrl, browser },
        };
        const ending = await runAgent(attempt, workspace, assignment);
        if ('reason' in ending) observed.fault = ending.reason.en;
        observed.wroteFile =
          (await readIfThere(path.join(workspace.tree, 'trial.txt'))) === 'written\n';
      },
    );
  }).catch((error: unknown) => (observed.fault = errorText(error)));
  return observed;
}

/**
 * A real attempt in miniature: the same workspace, sandbox, hook and proxy, with a script in the
 * model's place.
 */
export async function runSelfTest(home: Home): Promise<Diagnosis[]> {
  await fs.mkdir(home.runner, { recursive: true, mode: 0o700 });
  const runner = await fs.mkdtemp(path.join(home.runner, `${NAME}-`));
  const ownFolders = {
    runner,
    workspaces: path.join(runner, 'workspaces'),
    caches: path.join(runner, 'caches'),
    conversations: path.join(runner, 'conversations'),
  };
  try {
    return judgeSelfTest(
      await withLoopbackServer(servePage, (pageUrl) =>
        observe({ ...home, ...ownFolders }, pageUrl),
      ),
    );
  } finally {
    await removeAll(runner);
  }
}
