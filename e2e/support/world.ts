import { execFileSync, spawn } from 'node:child_process';
import fs from 'node:fs';
import os from 'node:os';
import path from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { connect } from '../../server/system/api-client';
import { PROJECT_ROOT, cleanEnvironment } from './environment';
import { startScriptedAgent, writeFile } from './scripted-agent';

export { story } from './scripted-agent';

const STARTING_FILES = {
  'README.md': '# Example\n',
  '.gitignore': 'node_modules\ngenerated\n',
  'run-tests.js':
    "for (const file of require('node:fs').readdirSync('test')) require(`./test/${file}`);\n",
  'src/sum.js': 'exports.sum = (a, b) => a + b;\n',
  'test/sum.test.js': "require('node:assert').equal(require('../src/sum.js').sum(1, 2), 3);\n",
};

export const PROSE =
  '# Notes\n\nPeople write short notes, and find them again by any word in them.\n';

/** Resolves to the first truthy value. */
export async function until(look, what = look.toString()) {
  for (const deadline = Date.now() + 120_000; Date.now() < deadline; await sleep(40)) {
    const value = await look();
    if (value) return value;
  }
  throw new Error(`Still waiting for ${what}`);
}

/** A promise that a test opens by hand, to hold an agent at a point. */
export function latch() {
  let open;
  return Object.assign(new Promise((resolve) => (open = resolve)), { open });
}

/**
 * A throwaway repository and data folder, a scripted agent, and the built product pointed at them.
 * `config` adds to `.harness/config.yaml`; a `files` entry of null leaves a starting file out.
 * `wrapper` is a command line that the product is started through. `dataFolder` is that of a server
 * which several tests share. `ports` are those of the test's own servers that the sandbox may reach.
 */
export async function createWorld({
  stories = [],
  roles = {},
  files = {},
  config = {},
  env: moreEnv = {},
  folder = 'repo',
  bin = path.join(PROJECT_ROOT, 'bin/harness.js'),
  user,
  wrapper = [],
  dataFolder,
  ports = [],
  agentPort,
} = {}) {
  const root = fs.realpathSync(fs.mkdtempSync(path.join(os.tmpdir(), 'harness-test-')));
  const repo = path.join(root, folder);
  const env = { ...cleanEnvironment(root), ...moreEnv };
  if (dataFolder) env.HARNESS_HOME = dataFolder;
  const agent = await startScriptedAgent({ stories, roles, agentPort });
  env.HARNESS_SANDBOX_PORTS = [agent.port, ...ports].join();
  const started = [];
  const git = (...args) =>
    execFileSync('git', ['-c', 'user.name=Test', '-c', 'user.email=test@example.com', ...args], {
      cwd: repo,
      env,
      encoding: 'utf8',
      stdio: 'pipe',
    }).trim();
  const write = (file, content) => writeFile(path.resolve(repo, file), content);

  const all = {
    ...STARTING_FILES,
    '.harness/config.yaml': JSON.stringify({
      agent: 'scripted',
      checks: { test: 'node run-tests.js' },
      max_rounds: 3,
      ...config,
    }),
    '.harness/agents/scripted.yaml': JSON.stringify(agent.definition),
    ...files,
  };
  for (const [file, content] of Object.entries(all)) if (content !== null) write(file, content);
  git('init', '--quiet', '--initial-branch=main');
  git('add', '--all');
  git('commit', '--quiet', '--message=Start');
  const userStories = stories.map(({ criteria, files: _, done = false, ...rest }) => ({
    ...rest,
    acceptanceCriteria: criteria,
    passes: done,
  }));
  const storyList = write('../prd.json', JSON.stringify({ project: 'Example', userStories }));

  const start = (...args) => follow([...wrapper, process.execPath, bin, ...args], { cwd: repo });

  /**
   * As the README says. npm passes a signal on to its shell alone, so the whole group is stopped.
   */
  const npmStart = () =>
    follow(['npm', 'start'], {
      cwd: PROJECT_ROOT,
      detached: true,
      env: { ...env, npm_config_update_notifier: 'false' },
    });

  function follow([command, ...args], { input = '', ...options }) {
    const child = spawn(command, args, { env, ...options, ...user });
    child.stdin.on('error', () => undefined).end(input);
    const said = { stdout: '', stderr: '' };
    for (const stream of ['stdout', 'stderr']) {
      child[stream].setEncoding('utf8').on('data', (text) => (said[stream] += text));
    }
    const ended = new Promise((resolve) => child.on('close', (code) => resolve({ code, ...said })));
    const stop = () =>
      options.detached && child.exitCode === null
        ? process.kill(-child.pid, 'SIGTERM')
        : child.kill('SIGTERM');
    started.push({ stop, ended });
    return { child, said, ended };
  }

  /** Runs a command to its end, and gives its exit status with the fields of its JSON line. */
  async function harness(...args) {
    const { code, stdout, stderr } = await start(...args, '--json').ended;
    if (agent.faults.length > 0) throw agent.faults[0];
    return { code, stderr, ...JSON.parse(stdout.trim().split('\n').at(-1) || '{}') };
  }

  /** Starts `harness serve`. `link` signs a browser in, once; `api` acts as the owner. */
  async function serve({ throughNpm = false } = {}) {
    const server = throughNpm ? npmStart() : start('serve');
    const link = await until(() => {
      if (server.child.exitCode !== null) {
        throw new Error(`The server ended: ${server.said.stderr}`);
      }
      return server.said.stdout.match(/https?:\/\/\S+(?=\s)/)?.[0];
    });
    return { ...server, link, ...connectToServer() };
  }

  function connectToServer() {
    const address = JSON.parse(fs.readFileSync(path.join(env.HARNESS_HOME, 'server.json'), 'utf8'));
    const api = connect(address);
    return {
      ...address,
      api,
      /** Starts a run of a file in this repository, by default the story list. */
      async startRun(file = storyList, options = {}) {
        const { id: projectId } = await api.projects.add.mutate({
          source: 'existing',
          location: repo,
        });
        const document = { name: path.basename(file), base64: fs.readFileSync(file, 'base64') };
        return {
          projectId,
          runId: (await api.runs.start.mutate({ projectId, document, ...options })).id,
        };
      },
      untilRun: (runId, holds) =>
        until(
          () => api.runs.get.query({ runId }).then((run) => holds(run) && run),
          holds.toString(),
        ),
    };
  }

  return {
    root,
    repo,
    env,
    agent,
    storyList,
    git,
    write,
    start,
    harness,
    serve,
    connectToServer,
    /** Starts a command with this on its standard input. */
    type: (input, ...args) => follow([process.execPath, bin, ...args], { cwd: repo, input }),
    login: (input) => follow([process.execPath, bin, 'login'], { input }).ended,
    run: (file = storyList, ...args) => harness('run', file, '--yes', ...args),
    /** The agents' calls so far that have these fields. */
    calls: (fields = {}) =>
      agent.calls.filter((call) =>
        Object.entries(fields).every(([key, value]) => call[key] === value),
      ),
    /** A file's text on a branch, if it is there. */
    show: (branch, file) =>
      git('ls-tree', branch, '--', file) ? git('show', `${branch}:${file}`) : undefined,
    async destroy() {
      for (const { stop } of started) stop();
      await Promise.all(started.map(({ ended }) => ended));
      agent.close();
      fs.rmSync(root, { recursive: true, force: true, maxRetries: 5 });
    },
  };
}
