import { expect, test } from 'vitest';
import { call } from '../support/people';
import { startRunner } from '../support/runners';
import { latch, scenario, story, until } from '../support/scenario';

const NO_GATES = { gates: { plan: false, delivery: false } };
const ALONE = { HARNESS_LOCAL_RUNNER: 'off' };

test('runners with nothing but a token build a run; a revoked one loses its work to another', async () => {
  const never = latch();
  const coder = async (agent) => {
    if (world.calls({ skill: 'coder' }).length === 1) await never;
    return agent.honest();
  };
  const world = await scenario({
    stories: [story('A'), story('B', ['A'])],
    roles: { coder },
    config: NO_GATES,
    env: ALONE,
  });
  const server = await world.serve();
  const { api, url } = server;
  const first = await startRunner(world, server, 'first', {
    token: (await world.harness('token', 'first')).token,
  });
  const { projectId, runId } = await server.startRun();
  const held = await until(() => world.calls({ skill: 'coder' })[0]);
  expect(JSON.stringify(held.env)).not.toContain(first.token);

  const second = await startRunner(world, server, 'second');
  const attempt = (await api.fleet.list.query()).runners
    .find(({ name }) => name === 'first')
    .work.find(({ skill }) => skill === 'coder');
  const fetchAs = async ({ token }) =>
    (
      await fetch(`${url}/api/git/${attempt.id}/info/refs`, {
        headers: { authorization: `Bearer ${token}` },
      })
    ).status;
  expect([await fetchAs(first), await fetchAs(second)]).toEqual([200, 404]);

  await api.fleet.revoke.mutate({ name: 'first' });
  expect(await first.ended).toBe(2);
  expect(first.said).toMatch(/revoked|does not accept HARNESS_TOKEN/);
  await held.gone;
  expect((await server.untilRun(runId, ({ status }) => status !== 'running')).status).toBe('done');
  expect(world.show('main', 'src/B.js')).toContain("require('./A.js')");

  const read = async (path) =>
    (await fetch(url + path, { headers: { authorization: `Bearer ${server.token}` } })).text();
  const metrics = await read('/metrics');
  expect(metrics).toContain(`harness_queue_depth{project="${projectId}",pool="agent"} 0`);
  expect(metrics).toMatch(/harness_attempts_total\{.*pool="agent",outcome="lost"\} [1-9]/);
  expect(metrics).toContain('harness_runners_online 1');
  const events = (await read(`/api/runs/${runId}/events.jsonl`))
    .trim()
    .split('\n')
    .map((line) => JSON.parse(line));
  expect(events.filter(({ type }) => type === 'landed')).toHaveLength(2);
  expect(await read(`/api/runs/${runId}/events.jsonl?after=${events.at(-1).id}`)).toBe('');
});

test('work waits for a runner that has its label and is not draining, and projects share its one slot', async () => {
  const go = latch();
  const world = await scenario({
    env: { HARNESS_LOG: 'json' },
    roles: {
      render: async () => {
        await go;
        return { status: 'PASS' };
      },
    },
    files: {
      '.harness/skills/render/skill.yaml': 'name: render\nlabels: [gpu]\n',
      '.harness/skills/render/prompt.md': 'Render it.\n',
    },
  });
  const server = await world.serve();
  const { api, url } = server;
  world.git('clone', '--quiet', '.', '../other');
  async function start(folder, items) {
    const { id: projectId } = await api.projects.add.mutate({
      source: 'existing',
      location: `${world.root}/${folder}`,
    });
    const text = JSON.stringify({
      name: 'render',
      steps: [{ id: 'render', skill: 'render', for_each: items }],
    });
    return (await api.runs.start.mutate({ projectId, workflowFile: { name: 'render.yaml', text } }))
      .id;
  }
  const runs = [await start('repo', ['a1', 'a2', 'a3']), await start('other', ['b1'])];
  const queued = async () => (await api.fleet.list.query()).queued;
  await until(async () => (await queued()).length === 4);
  expect((await queued()).every(({ stranded }) => stranded)).toBe(true);
  expect((await api.runs.get.query({ runId: runs[0] })).holds).toMatchObject([
    { reason: { en: expect.stringContaining('--labels gpu') } },
  ]);

  const { token } = await api.fleet.add.mutate({ name: 'gpu' });
  const outdated = await call(
    url,
    { authorization: `Bearer ${token}` },
    'mutation',
    'runner.greet',
    { version: '0.0.0', labels: ['gpu'], slots: 1 },
  );
  expect(outdated.message).toMatch(/This runner is version 0.0.0, and the server is \d/);
  expect(
    (await call(url, { authorization: `Bearer ${token}` }, 'mutation', 'runner.claim')).status,
  ).toBe(409);

  const gpu = await startRunner(world, server, 'gpu', {
    token,
    args: ['--labels', 'gpu,linux', '--slots', '1'],
  });
  await until(() => world.calls().length === 1);
  await api.fleet.drain.mutate({ name: 'gpu', draining: true });
  go.open();
  await until(async () =>
    (await api.fleet.list.query()).runners.every(({ work }) => work.length === 0),
  );
  expect(await queued()).toHaveLength(3);

  await api.fleet.drain.mutate({ name: 'gpu', draining: false });
  for (const runId of runs) await server.untilRun(runId, ({ status }) => status === 'done');
  expect(world.calls().every(gpu.ran)).toBe(true);
  const log = server.said.stderr
    .trim()
    .split('\n')
    .filter((line) => line.startsWith('{'))
    .map((line) => JSON.parse(line));
  expect(
    log
      .filter(({ msg }) => msg === 'attemptStarted')
      .map(({ runId }) => runs.indexOf(runId))
      .slice(0, 2),
  ).toEqual([0, 1]);
});
