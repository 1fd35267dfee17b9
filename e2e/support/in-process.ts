// The server and its runner inside the test's own process: a real database, real git and real
// checks, with a scripted driver in place of an agent's process, and a clock that the test moves.
import fs from 'node:fs';
import path from 'node:path';
import { createTRPCClient, unstable_localLink as localLink } from '@trpc/client';
import { onTestFinished, vi } from 'vitest';
import { appRouter } from '../../server/api/router';
import { Control } from '../../server/control/core/control';
import { SWEEP_MS, expireLeases } from '../../server/control/dispatch/leases';
import { schedule } from '../../server/control/dispatch/scheduler';
import { loadPerson } from '../../server/control/people/access';
import { ensureOwner } from '../../server/control/people/people';
import { supplyGitTokens } from '../../server/control/projects/git-token';
import { openStores } from '../../server/main/stores';
import { LOCAL_RUNNER } from '../../server/model/protocol/runner';
import { agentEnvironment } from '../../server/runner/agents/agent';
import { cliDriver } from '../../server/runner/agents/cli';
import { runRunner } from '../../server/runner/runner';
import { homeAt } from '../../server/system/home';
import { createWorld, until } from './world';

export { PROSE, latch, story, until } from './world';

function replaceEnvironment(env) {
  for (const name of new Set([...Object.keys(process.env), ...Object.keys(env)])) {
    vi.stubEnv(name, env[name]);
  }
}

/** Has the test's roles answer in place of every `cli` agent. */
function scriptDriver(script) {
  vi.spyOn(cliDriver, 'run').mockImplementation(async (attempt, workspace, agent, assignment) => {
    attempt.stopped.throwIfAborted();
    const { prompt, preview } = assignment;
    const playing = script.play({
      env: agentEnvironment(attempt, workspace, agent, preview),
      cwd: workspace.tree,
      prompt: `${prompt.role}\n\n${prompt.brief}\n`,
    });
    const stopped = new Promise((_, reject) =>
      attempt.stopped.addEventListener('abort', () => reject(attempt.stopped.reason)),
    );
    return { kind: 'result', result: await Promise.race([playing, stopped]) };
  });
}

/** Time goes by as usual, and the function that this gives skips ahead. */
function injectClock() {
  const realNow = Date.now;
  let skippedMs = 0;
  vi.spyOn(Date, 'now').mockImplementation(() => realNow() + skippedMs);
  return (ms) => (skippedMs += ms);
}

function clientFor(control, caller) {
  const createContext = async () => ({ control, caller, watchRights: () => undefined });
  return createTRPCClient({ links: [localLink({ router: appRouter, createContext })] });
}

/** Takes the options of `createWorld`. With `runner: false`, the test claims attempts itself. */
export async function inProcess({ runner = true, ...options } = {}) {
  const world = await createWorld(options);
  const { root, repo, env, agent, storyList, git, write, calls, show } = world;
  replaceEnvironment(env);
  scriptDriver(agent);
  const skipAhead = injectClock();

  const home = homeAt(env.HARNESS_HOME);
  fs.mkdirSync(home.root);
  const { db, queue, copies } = await openStores(home, env);
  const control = new Control(db, home, 'http://127.0.0.1', queue, copies);
  await supplyGitTokens(control);
  const owner = await loadPerson(db, (await ensureOwner(control)).id);
  const api = clientFor(control, { kind: 'user', actor: owner });
  const runnerApi = clientFor(control, { kind: 'runner', runnerId: LOCAL_RUNNER });

  const stopping = new AbortController();
  const work = [schedule(control, stopping.signal)];
  if (runner) work.push(runRunner(runnerApi, home, stopping.signal));
  onTestFinished(async () => {
    stopping.abort();
    await Promise.all(work);
    await Promise.allSettled(control.pushes.values());
    await queue.close();
    await db.$disconnect();
    await world.destroy();
    vi.restoreAllMocks();
    vi.unstubAllEnvs();
  });

  const addProject = (more) =>
    api.projects.add.mutate({ source: 'existing', location: repo, ...more });

  /**
   * Starts a run of a workflow file or a document, by default the story list. `project` and the
   * other options add to the input of `projects.add` and `runs.start`.
   */
  async function startRun(file = storyList, { project, ...options } = {}) {
    const { id: projectId } = await addProject(project);
    const name = path.basename(file);
    const bytes = fs.readFileSync(path.resolve(repo, file));
    const given = name.endsWith('.yaml')
      ? { workflowFile: { name, text: bytes.toString() } }
      : { document: { name, base64: bytes.toString('base64') } };
    const { id: runId } = await api.runs.start.mutate({ projectId, ...given, ...options });
    return { projectId, runId };
  }

  const untilRun = (runId, holds) =>
    until(async () => {
      if (agent.faults.length > 0) throw agent.faults[0];
      const run = await api.runs.get.query({ runId });
      return holds(run) && run;
    }, holds.toString());

  /** Approves every gate, and gives the run's summary once nothing more can happen. */
  async function finish(runId) {
    for (;;) {
      const { requests } = await untilRun(runId, ({ status }) => status !== 'running');
      const gate = requests.find(({ kind, failure }) => kind === 'gate' && !failure);
      if (!gate) break;
      await api.runs.decide.mutate({ runId, requestId: gate.id, decision: { kind: 'approved' } });
    }
    await Promise.allSettled(control.pushes.values());
    return api.runs.summary.query({ runId });
  }

  return {
    root,
    repo,
    storyList,
    agent,
    git,
    write,
    calls,
    show,
    control,
    api,
    runnerApi,
    /** Adds `name`@example.com to a project, and gives the API as they would call it. */
    async join(projectId, name, role) {
      const email = `${name}@example.com`;
      await db.user.create({
        data: { id: name, name, email, memberships: { create: { projectId, role } } },
      });
      return clientFor(control, { kind: 'user', actor: await loadPerson(db, name) });
    },
    addProject,
    startRun,
    untilRun,
    finish,
    run: async (file, options) => finish((await startRun(file, options)).runId),
    /** The text of a file that a step's first attempt wrote. */
    async artifact(runId, stepPath, name) {
      const { attempts } = await api.runs.step.query({ runId, path: stepPath });
      const { id } = attempts[0].artifacts.find((each) => each.name === name);
      const { hash } = await db.artifact.findUniqueOrThrow({ where: { id } });
      return String(await control.blobs.read(hash));
    },
    /** Lets time go by with the server awake. */
    async pass(ms) {
      for (let passed = 0; passed < ms; passed += SWEEP_MS) {
        skipAhead(SWEEP_MS);
        await expireLeases(control, Date.now());
      }
    },
    /** Lets time go by with the machine asleep. */
    async sleep(ms) {
      skipAhead(ms);
      await expireLeases(control, Date.now());
    },
  };
}
