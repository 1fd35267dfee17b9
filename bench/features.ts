import fs from 'node:fs';
import { setTimeout as sleep } from 'node:timers/promises';
import { story } from '../e2e/support/world';
import { LOADED, inBrowser } from './browser';
import { median, milliseconds, report, timesOf } from './figures';
import { generated } from './graphs';
import { inWorld } from './real-runs';

const TARGET_MS = { API: 300, Page: 1000 };

const USUAL = 10;

/** Queries by the input that they take. */
const OF_A_RUN = [
  'runs.get',
  'runs.diff',
  'plan.get',
  'plan.trace',
  'overview.attempts',
  'overview.needsInRun',
  'review.threads',
  'insights.run',
  'repository.readiness',
  'repository.flaky',
  'steering.budget',
];
const OF_A_PROJECT = [
  'projects.list',
  'projects.setup',
  'runs.list',
  'overview.needsYou',
  'insights.project',
  'memory.list',
  'workflows.list',
  'people.auditLog',
];

const typical = (work, count = 5) => timesOf(count, work).then(median);

const timePages = (server, paths) =>
  inBrowser(server, async ({ open }) => {
    const times = [];
    for (const [name, path] of Object.entries(paths)) {
      times.push([
        `Page: ${name}`,
        median([await open(path, LOADED), await open(path, LOADED), await open(path, LOADED)]),
      ]);
    }
    return times;
  });

/** Takes a run from its plan to its delivery, and times what a person does on the way. */
const timeFeatures = (count) =>
  inWorld({ stories: generated(count, 'features'), config: { slots: 8 } }, async (world) => {
    const server = await world.serve();
    const { api } = server;
    const times = new Map();
    const time = async (name, work) => {
      let result;
      times.set(name, await milliseconds(async () => (result = await work())));
      return result;
    };
    const command = async (...args) => {
      const { code, stderr } = await world.harness(...args);
      if (code !== 0) throw new Error(stderr);
    };

    const { id: projectId } = await time(
      'API: add a project, on a server that has just started',
      () => api.projects.add.mutate({ source: 'existing', location: world.repo }),
    );
    const document = { name: 'prd.json', base64: fs.readFileSync(world.storyList, 'base64') };
    const { id: runId } = await time('API: start its first run', () =>
      api.runs.start.mutate({ projectId, document }),
    );
    const openGate = async () => {
      for (; ; await sleep(250)) {
        const { status, requests, reason } = await api.runs.get.query({ runId });
        if (requests[0]) return requests[0].id;
        if (status !== 'running') throw new Error(`The run is ${status}: ${reason?.en}`);
      }
    };
    const approve = (requestId) =>
      api.runs.decide.mutate({ runId, requestId, decision: { kind: 'approved' } });
    await openGate();
    const { version, stories } = await api.plan.get.query({ runId });
    await time('API: edit the plan', () =>
      api.plan.edit.mutate({ runId, version, stories: [...stories, story('Added')] }),
    );
    const planGate = await openGate();
    await time('API: approve the plan', () => approve(planGate));
    await time('The run itself, for each story', openGate);
    times.set(
      'The run itself, for each story',
      times.get('The run itself, for each story') / (count + 1),
    );

    for (const [names, input] of [
      [OF_A_RUN, { runId }],
      [OF_A_PROJECT, { projectId }],
      [['runs.step'], { runId, path: 'stories/S5' }],
    ]) {
      for (const name of names) {
        times.set(
          `API: ${name}`,
          await typical(() => api[name.split('.')[0]][name.split('.')[1]].query(input)),
        );
      }
    }
    const run = `/runs/${runId}`;
    const project = `/projects/${projectId}`;
    const pages = {
      home: '/',
      project,
      run,
      plan: `${run}/plan`,
      story: `${run}/steps/stories/S5`,
      ...Object.fromEntries(
        ['settings', 'insights', 'memory', 'workflows', 'audit'].map((name) => [
          name,
          `${project}/${name}`,
        ]),
      ),
    };
    for (const [name, taken] of await timePages(server, pages)) times.set(name, taken);

    for (const args of [
      ['status', runId],
      ['budget', runId],
      ['validate'],
      ['read', world.storyList],
      ['disk'],
      ['export', runId, `${world.root}/export`],
      ['backup'],
      ['approve', runId],
    ]) {
      await time(`harness ${args[0]}`, () => command(...args));
    }
    return times;
  });

export async function features() {
  console.log(`\nEvery other feature, on a run of ${10 * USUAL} stories`);
  const usual = await timeFeatures(USUAL);
  const large = await timeFeatures(10 * USUAL);
  for (const [name, taken] of large) {
    const atMost = TARGET_MS[/^API|^Page/.exec(name)?.[0]];
    report(name, taken, {
      unit: ' ms',
      atMost,
      baseline: `${Math.round(usual.get(name))} ms with ${USUAL}`,
    });
  }
}
