import path from 'node:path';
import pg from 'pg';
import { expect, onTestFinished, test } from 'vitest';
import { enrol, signIn } from '../support/people';
import { createDatabase, startPostgres } from '../support/postgres';
import { latch, scenario, story, until } from '../support/scenario';

async function newDatabase() {
  const postgres = await startPostgres();
  onTestFinished(postgres.destroy);
  return { postgres, url: createDatabase(postgres.url) };
}

async function connectTo(url) {
  const client = new pg.Client(url).on('error', () => undefined);
  await client.connect();
  return client;
}

test('an installation moves to PostgreSQL in the middle of a run, and back by a backup; only one server may use it', async () => {
  const { url } = await newDatabase();
  const world = await scenario({
    stories: [story('A')],
    config: { checks: { test: 'node run-tests.js', a: 'true' }, gates: { plan: false } },
  });
  const embedded = await world.serve();
  const { projectId, runId } = await embedded.startRun();
  const email = await enrol(embedded, projectId, 'member', 'member');
  await embedded.untilRun(runId, ({ status }) => status === 'waiting');
  const stateOn = async ({ api }) => [
    await api.overview.attempts.query({ runId }),
    await api.people.wholeAuditLog.query({}).then(({ entries }) => entries.at(-1)),
    (await api.runs.get.query({ runId })).requests,
  ];
  const before = await stateOn(embedded);

  world.env.HARNESS_DATABASE_URL = url;
  expect((await world.harness('move-database')).stderr).toContain('Stop the server');
  embedded.child.kill('SIGTERM');
  await embedded.ended;
  expect(await world.start('serve').ended).toMatchObject({
    code: 2,
    stderr: expect.stringContaining('Run "harness move-database" first'),
  });
  expect((await world.harness('move-database')).rows).toBeGreaterThan(30);
  expect(await world.harness('move-database')).toMatchObject({
    code: 2,
    stderr: expect.stringContaining('already keeps its data in PostgreSQL'),
  });
  world.env.HARNESS_DATABASE_URL = '';
  expect(await world.harness('resume')).toMatchObject({
    code: 2,
    stderr: expect.stringContaining('Set HARNESS_DATABASE_URL'),
  });
  world.env.HARNESS_DATABASE_URL = url;

  const other = await scenario();
  await other.harness('disk');
  other.env.HARNESS_DATABASE_URL = url;
  expect(await other.harness('move-database')).toMatchObject({
    code: 2,
    stderr: expect.stringContaining('already holds an installation'),
  });

  const server = await world.serve();
  expect(await stateOn(server)).toEqual(before);
  expect(Object.keys((await server.api.runs.get.query({ runId })).settings.checks)).toEqual([
    'test',
    'a',
  ]);
  const second = await scenario({ env: { HARNESS_DATABASE_URL: url } });
  expect(await second.start('serve').ended).toMatchObject({
    code: 1,
    stderr: expect.stringContaining('Another server is using the database'),
  });

  const calls = world.calls().length;
  const member = await signIn(server.url, email);
  expect(
    (
      await member.mutate('runs.decide', {
        runId,
        requestId: before[2][0].id,
        decision: { kind: 'approved' },
      })
    ).status,
  ).toBe(200);
  await server.untilRun(runId, ({ status }) => status === 'done');
  expect(world.show('main', 'src/A.js')).toBeDefined();
  expect(world.calls()).toHaveLength(calls);

  const { folder } = await world.harness('backup', path.join(world.root, 'backup'));
  other.env.HARNESS_DATABASE_URL = '';
  expect(await other.harness('restore', folder)).toMatchObject({ code: 0, stderr: '' });
  const back = await other.serve();
  expect(await stateOn(back)).toEqual(await stateOn(server));
  expect((await (await signIn(back.url, email)).query('runs.get', { runId })).data.status).toBe(
    'done',
  );
});

test('a read that hangs holds up no run, a NUL in text is no fault, and the queue is left empty', async () => {
  const { url } = await newDatabase();
  const go = latch();
  const coder = async ({ honest }) => {
    await go;
    return honest();
  };
  const world = await scenario({
    stories: [story('A')],
    roles: { coder },
    env: { HARNESS_DATABASE_URL: url },
    config: { gates: { plan: false, delivery: false } },
  });
  const server = await world.serve();
  const { projectId, runId } = await server.startRun();
  const holder = await connectTo(url);
  const watcher = await connectTo(url);
  const count = async (rows) =>
    Number((await watcher.query(`SELECT count(*) FROM ${rows}`)).rows[0].count);

  await holder.query('BEGIN; LOCK TABLE "AuditEntry"');
  const reading = server.api.people.wholeAuditLog.query({});
  await until(() => count('pg_locks WHERE NOT granted'));
  go.open();
  await server.untilRun(runId, ({ status }) => status === 'done');
  expect((await fetch(`${server.url}/healthz`)).status).toBe(200);
  expect(await count('pg_locks WHERE NOT granted')).toBe(1);
  await holder.query('ROLLBACK');
  await reading;

  await server.api.memory.add.mutate({ projectId, kind: 'fact', text: 'Ends with \0 in C.' });
  expect((await watcher.query('SELECT text FROM "Memory"')).rows).toContainEqual({
    text: 'Ends with \uFFFD in C.',
  });
  await expect(server.api.runs.get.query({ runId: '\0' })).rejects.toThrow('There is no run');
  await until(async () => (await count('bullmq.job')) === 0, 'the queue to be empty');
});

test.each(['crash', 'freeze'])(
  'Ctrl-C stops the server after a %s of PostgreSQL, and the run goes on afterwards',
  async (failure) => {
    const { postgres, url } = await newDatabase();
    const go = latch();
    const coder = async ({ honest }) => {
      await go;
      return honest();
    };
    const world = await scenario({
      stories: [story('A')],
      roles: { coder },
      env: { HARNESS_DATABASE_URL: url },
      config: { gates: { plan: false, delivery: false } },
    });
    const server = await world.serve();
    await server.startRun();
    const held = await until(() => world.calls({ skill: 'coder' })[0]);

    postgres[failure]();
    expect((await fetch(`${server.url}/healthz`)).status).toBe(503);
    server.child.kill('SIGINT');
    await until(() => server.child.exitCode !== null);
    expect(server.child.exitCode, server.said.stderr).toBe(0);
    await held.gone;

    if (failure === 'crash') postgres.start();
    else postgres.thaw();
    go.open();
    expect(await world.harness('resume')).toMatchObject({
      code: 0,
      stories: [{ status: 'done', rounds: 1 }],
    });
  },
);
