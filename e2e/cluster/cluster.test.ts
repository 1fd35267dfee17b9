import fs from 'node:fs';
import path from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { expect, onTestFinished, test } from 'vitest';
import { createDatabase, lastingPort, startPostgres } from '../support/postgres';
import { startRunner } from '../support/runners';
import { latch, scenario, story, until } from '../support/scenario';

const COUNT = Number(process.env.HARNESS_CLUSTER_STORIES ?? 100);

/** Chains side by side, long enough that coders are still to come after each failure. */
const CHAINS = Math.ceil(COUNT / 6);
const stories = Array.from({ length: COUNT }, (_, index) =>
  story(`S${index}`, index < CHAINS ? [] : [`S${index - CHAINS}`]),
);

test(`${COUNT} stories land once each while the server, two runners and PostgreSQL fail`, async () => {
  const postgres = await startPostgres();
  onTestFinished(postgres.destroy);

  /** A trap catches the next coder that suits it, which then counts aloud until it is let go. */
  let trap;
  const counted = [];
  async function coder(call) {
    const caught = trap?.suits(call) ? trap : undefined;
    if (!caught) return call.honest();
    trap = undefined;
    caught.sprung.open(call);
    let count = 0;
    for (; !caught.released; await sleep(50)) call.print(`count ${++count}\n`);
    const result = call.honest();
    if (caught.doomed) call.write(call.ownFiles[0], `${call.read(call.ownFiles[0])}// late\n`);
    else counted.push({ id: call.id, count });
    return result;
  }
  async function catchCoder(suits, doomed = false) {
    const set = (trap = { suits, doomed, sprung: latch(), released: false });
    onTestFinished(() => void (set.released = true));
    return { call: await set.sprung, release: () => (set.released = true) };
  }

  const env = {
    HARNESS_DATABASE_URL: createDatabase(postgres.url),
    HARNESS_PORT: String(await lastingPort()),
    HARNESS_LOCAL_RUNNER: 'off',
    HARNESS_LEASE_SECONDS: '30',
  };
  const world = await scenario({
    stories,
    roles: { coder },
    env,
    config: { slots: 8, gates: { plan: false, delivery: false } },
  });
  let server = await world.serve();
  const runners = await Promise.all(
    ['one', 'two', 'three', 'four'].map((name) =>
      startRunner(world, server, name, { args: ['--slots', '2'] }),
    ),
  );
  const first = catchCoder(() => true);
  const { runId } = await server.startRun();
  const workOf = async (runner) =>
    (await server.api.fleet.list.query()).runners.find(({ name }) => name === runner.name).work;
  const runnerOf = ({ call }) => runners.find((runner) => runner.ran(call));

  const acrossRestart = await first;
  server.child.kill('SIGKILL');
  await server.ended;
  server = await world.serve();
  acrossRestart.release();
  await until(
    async () =>
      !(await workOf(runnerOf(acrossRestart))).some((attempt) =>
        attempt.path.endsWith(`/${acrossRestart.call.id}/code`),
      ),
    'its result to arrive',
  );

  const onKilled = await catchCoder(() => true, true);
  runnerOf(onKilled).child.kill('SIGKILL');

  const onFrozen = await catchCoder((call) => !runnerOf(onKilled).ran(call), true);
  const frozen = runnerOf(onFrozen);
  const late = (await workOf(frozen)).find((attempt) =>
    attempt.path.endsWith(`/${onFrozen.call.id}/code`),
  );
  frozen.child.kill('SIGSTOP');
  onFrozen.release();

  const acrossOutage = await catchCoder(
    (call) => !frozen.ran(call) && !runnerOf(onKilled).ran(call),
  );
  await until(
    async () => !(await workOf(frozen)).some(({ id }) => id === late.id),
    'the lease to run out',
  );
  frozen.child.kill('SIGCONT');
  await until(
    () => frozen.said.includes(`(${late.id}) was refused`),
    'the late result to be refused',
  );

  const health = async () => (await fetch(`${server.url}/healthz`)).status;
  postgres.crash();
  await until(async () => (await health()) === 503);
  postgres.start();
  await until(async () => (await health()) === 200);
  acrossOutage.release();

  let run;
  do {
    await sleep(2000);
    expect(server.child.exitCode, server.said.stderr).toBeNull();
    run = await server.api.runs.get.query({ runId });
  } while (run.status === 'running');
  expect(run.status, run.reason?.en).toBe('done');
  expect(world.agent.faults).toEqual([]);

  const landed = world
    .git('log', '--first-parent', '--format=%s', 'main')
    .match(/(?<=\[)S\d+(?=\])/g);
  expect(landed.toSorted()).toEqual(stories.map(({ id }) => id).toSorted());
  expect(world.show('main', onFrozen.call.ownFiles[0])).not.toContain('// late');
  expect(run.stories.filter(({ rounds }) => rounds !== 1)).toEqual([]);
  for (const runner of runners) expect(world.calls().some(runner.ran)).toBe(true);

  const attempts = await server.api.overview.attempts.query({ runId });
  expect(counted).toHaveLength(2);
  for (const { id, count } of counted) {
    const [only, again] = attempts.filter((attempt) => attempt.path.endsWith(`/${id}/code`));
    expect(again, `${id} was coded twice`).toBeUndefined();
    const folder = path.join(world.env.HARNESS_HOME, 'logs', only.id);
    const parts = fs
      .readdirSync(folder)
      .filter((part) => part.endsWith('.jsonl'))
      .sort((a, b) => parseInt(a) - parseInt(b));
    const log = parts.map((part) => fs.readFileSync(path.join(folder, part), 'utf8')).join('');
    for (const line of log.trim().split('\n')) JSON.parse(line);
    expect(log.match(/(?<=count )\d+/g).map(Number)).toEqual(
      Array.from({ length: count }, (_, index) => index + 1),
    );
  }
});
