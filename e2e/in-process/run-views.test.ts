import { expect, test } from 'vitest';
import { inProcess, story } from '../support/in-process';

const flow = (steps, more) => JSON.stringify({ name: 'flow', steps, ...more });
const echo = (id, words) => ({ id, skill: 'shell', params: { command: `echo ${words}` } });
const WORK = {
  '.harness/skills/work/skill.yaml': 'name: work',
  '.harness/skills/work/prompt.md': 'Work.',
  '.harness/skills/build/skill.yaml': 'name: build\nbuiltin: shell\npool: check',
};
const NO_PLAN_GATE = { gates: { plan: false } };
const never = () => new Promise(() => undefined);
const reasonOf = (run, id) => run.steps.find((step) => step.id === id).reason?.en;

test('reads from the cache count neither on the run nor under Insights', async () => {
  const files = { ...WORK, 'flow.yaml': flow([{ id: 'a', skill: 'work' }]) };
  const { api, runnerApi, startRun } = await inProcess({ runner: false, files });
  const { runId, projectId } = await startRun('flow.yaml');
  const { attemptId, token } = await runnerApi.runner.claim.mutate();
  await runnerApi.runner.finish.mutate({
    attemptId,
    token,
    offset: 0,
    lines: '',
    artifacts: [],
    outcome: { kind: 'passed', outputs: {} },
    usage: { inputTokens: 4000, outputTokens: 1000, cachedTokens: 16_000, costUsd: 0.003 },
  });

  const used = { tokens: 5000, costUsd: 0.003 };
  expect((await api.runs.get.query({ runId })).usage).toMatchObject(used);
  expect(await api.insights.project.query({ projectId })).toMatchObject({
    runs: [used],
    by: { role: [used] },
  });
});

test("a step that waits for a check slot names who holds it, but not another project's run", async () => {
  const files = {
    ...WORK,
    'flow.yaml': flow([{ id: 'compile', skill: 'build', params: { command: 'true' } }]),
  };
  const world = await inProcess({ runner: false, files, env: { HARNESS_CHECK_SLOTS: '1' } });
  const holder = await world.startRun('flow.yaml', { title: 'Nightly' });
  await world.untilRun(holder.runId, ({ steps }) => steps[0].status === 'running');
  world.git('clone', '.', '../other');
  const { runId, projectId } = await world.startRun('flow.yaml', {
    project: { location: `${world.root}/other` },
  });
  const outsider = await world.join(projectId, 'outsider', 'viewer');

  expect(reasonOf(await world.api.runs.get.query({ runId }), 'compile')).toBe(
    'Waiting for a check slot, held by compile of “Nightly”',
  );
  expect(reasonOf(await outsider.runs.get.query({ runId }), 'compile')).toBe(
    'Waiting for a check slot, held by other projects',
  );
});

test('a story that waits for an agent slot names the story that holds it', async () => {
  const world = await inProcess({
    stories: [story('A'), story('B')],
    config: { ...NO_PLAN_GATE, slots: 1 },
    roles: { designer: never },
  });
  const { runId } = await world.startRun();
  const { stories } = await world.untilRun(runId, (run) => run.stories[0]?.status === 'running');
  expect(stories[1].reason.en).toBe('Waiting for an agent slot, held by A');
});

test('a cancelled run counts what landed, what was skipped and what was cancelled', async () => {
  const { api, startRun, untilRun } = await inProcess({
    stories: [story('A'), story('B'), story('C'), story('D', ['C'])],
    config: NO_PLAN_GATE,
    roles: {
      coder: (call) => (call.id === 'A' ? call.honest() : never()),
      validator: (call) =>
        call.round === 1 ? { status: 'FAIL', notes: 'It is cut off. Widen it.' } : call.honest(),
    },
  });
  const { runId, projectId } = await startRun();
  await untilRun(runId, ({ stories }) => stories[0]?.status === 'done');
  await api.steering.skip.mutate({ runId, path: 'stories/B' });
  await api.steering.cancel.mutate({ runId });

  const [recap] = await api.overview.recaps.query();
  expect(recap.counts).toEqual({ done: 1, skipped: 1, cancelled: 2 });
  expect(recap).toMatchObject({
    landed: [{ id: 'A' }],
    troubles: [{ story: { id: 'A' }, why: { en: 'It is cut off.' }, isMended: true }],
  });
  const { runs, failures, by } = await api.insights.project.query({ projectId });
  expect(runs).toMatchObject([{ done: 1, stories: 4, tested: 0, criteria: 1 }]);
  expect(failures).toMatchObject([{ step: { en: 'Validate' }, count: 1 }]);
  expect(by.role.at(-1)).toMatchObject({ name: 'validator', faultsFound: 1, firstRound: null });
  const [figures] = await api.insights.stories.query({ runId });
  expect(figures).toMatchObject({ id: 'A', rounds: 2 });
});

test('the items of a for_each are known by their values, and show their outputs', async () => {
  const steps = [
    { id: 'each', for_each: ['alpha', { host: 'beta', port: 2 }], steps: [echo('say', 'up')] },
    { ...echo('plain', '${item}'), for_each: ['gamma', { id: 'a/b' }] },
  ];
  const run = await (await inProcess({ files: { 'flow.yaml': flow(steps) } })).run('flow.yaml');
  expect(run.stories).toMatchObject([
    { title: 'alpha', result: 'up', phase: 'done' },
    { title: 'beta, 2', result: 'up', phase: 'done' },
  ]);
  expect(run.itemTitles).toMatchObject({ 'plain/1': 'gamma', 'plain/a%2fb': 'a/b' });
});

test('renaming a run does none of its steps again', async () => {
  const steps = [{ ...echo('say', '${run.title}'), human_review: true }];
  const world = await inProcess({ files: { 'flow.yaml': flow(steps) } });
  const { runId } = await world.startRun('flow.yaml', { title: 'First' });
  await world.untilRun(runId, ({ status }) => status === 'waiting');
  await world.api.runs.rename.mutate({ runId, title: ' Second\ntry ' });

  const run = await world.finish(runId);
  expect(run).toMatchObject({ title: 'Second try', outputs: { say: { stdout: 'First\n' } } });
  expect(await world.api.overview.attempts.query({ runId })).toHaveLength(1);
});

test('a run is named after its parameters, and says who started it with which', async () => {
  const inputs = [
    { name: 'region', type: 'string' },
    { name: 'tries', type: 'number', default: 3 },
  ];
  const files = { 'flow.yaml': flow([echo('say', 'up')], { inputs }) };
  const run = await (await inProcess({ files })).run('flow.yaml', { params: { region: 'eu' } });
  expect(run.title).toBe('flow: eu');
  expect(run.started).toMatchObject({
    by: 'Owner',
    parameters: [{ name: 'region', value: 'eu' }],
  });
});

test("the audit's experiments are logged as meant to fail", async () => {
  const world = await inProcess({ stories: [story('A')], config: NO_PLAN_GATE });
  const { runId } = await world.startRun();
  await world.untilRun(runId, ({ stories }) => stories[0]?.commit);
  const { attempts } = await world.api.runs.step.query({ runId, path: 'stories/A/audit' });
  const entries = world.control.logs.tail(attempts[0].id);

  expect(entries.filter(({ failed }) => failed)).toEqual([]);
  const errors = entries.filter(({ text }) => text.includes('AssertionError'));
  expect(errors).toMatchObject([{ expected: true }]);
});

test("a conversation cannot go on from another project's run", async () => {
  const world = await inProcess({ runner: false, files: { 'flow.yaml': flow([echo('a', 'b')]) } });
  const { runId: follows } = await world.startRun('flow.yaml');
  world.git('clone', '.', '../other');
  const { id: projectId } = await world.addProject({ location: `${world.root}/other` });
  await expect(world.api.runs.ask.mutate({ projectId, request: 'And?', follows })).rejects.toThrow(
    'There is no run',
  );
});
