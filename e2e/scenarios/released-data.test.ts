// A data folder that the released 0.1.0 made (see e2e/stored-data/make.ts), on whichever database
// the tests use.
import { execFileSync } from 'node:child_process';
import fs from 'node:fs';
import Sqlite from 'libsql';
import { expect, test } from 'vitest';
import { PROJECT_ROOT } from '../support/environment';
import { postgresProgram } from '../support/postgres';
import { scenario, story, until } from '../support/scenario';

const NOTE = 'Module A has no manual.';

async function openFormat1(roles = {}) {
  const world = await scenario({ stories: [story('B'), story('C'), story('D', ['C'])], roles });
  Object.assign(world.env, { AGENT_PORT: world.agent.port, HARNESS_ALLOW_ENV: 'AGENT_PORT' });
  const url = world.env.HARNESS_DATABASE_URL;
  fs.rmSync(world.repo, { recursive: true });
  execFileSync('tar', [
    '-xzf',
    `${PROJECT_ROOT}/e2e/stored-data/format-1-${url ? 'postgresql' : 'sqlite'}.tar.gz`,
    '--no-same-owner',
    '-C',
    world.root,
  ]);

  // The repository is in another folder than it was then.
  const relocate = `UPDATE "Project" SET "location" = '${world.repo}'`;
  // The coder of the finished run left a note.
  const noted = `replace(CAST("state" AS TEXT), '"files_touched"', '"followup":["${NOTE}"],"files_touched"')`;
  const addNote = `UPDATE "Node" SET "state" = ${noted}${url ? '::jsonb' : ''} WHERE "path" = 'stories/A'`;
  if (url) {
    const psql = (...args) =>
      execFileSync(postgresProgram('psql'), ['--set=ON_ERROR_STOP=1', ...args, url]);
    psql(`--file=${world.root}/database.sql`);
    psql(`--command=${relocate}`, `--command=${addNote}`);
  } else {
    const database = new Sqlite(`${world.env.HARNESS_HOME}/harness.db`);
    database.exec(`${relocate}; ${addNote}`);
    database.close();
  }
  return world;
}

async function runIds(world) {
  const { runs } = await world.harness('status');
  return Object.fromEntries(runs.map(({ title, run }) => [title, run]));
}

test('its open runs go to their end, and no passed step is paid for again', async () => {
  let found;
  const coder = ({ id, read, prompt, env, honest }) => {
    if (id === 'D') found = { edits: read('src/D.js'), prompt, secret: env.APP_KEY };
    return honest();
  };
  const world = await openFormat1({ coder });
  await world.serve();
  const ids = await runIds(world);
  const midStory = await world.harness('resume', ids['In mid-story'], '--yes');
  expect(midStory, midStory.stderr).toMatchObject({
    code: 0,
    stories: [
      { id: 'C', rounds: 1 },
      { id: 'D', rounds: 2 },
    ],
  });
  expect(await world.harness('resume', ids['At a gate'], '--yes')).toMatchObject({
    code: 0,
    stories: [{ id: 'B', status: 'done' }],
  });

  expect(world.calls().map(({ id, skill }) => `${id} ${skill}`)).toEqual([
    'D coder',
    'D validator',
    'B designer',
    'B design-reviewer',
    'B coder',
    'B validator',
  ]);
  expect(found).toEqual({
    edits: '// Half done.\n',
    prompt: expect.stringMatching(/may change\n\n- src\/D\.js[^]*It lacks a comment/),
    secret: 'made-up-app-key',
  });
  expect(['A', 'B', 'C', 'D'].filter((id) => world.show('main', `src/${id}.js`))).toHaveLength(4);
});

test('its finished run is whole, and the database was copied before it was changed', async () => {
  const world = await openFormat1();
  world.env.HARNESS_LOCAL_RUNNER = 'off';
  const { api, url, token } = await world.serve();
  const runId = (await runIds(world)).Finished;
  expect(await api.runs.get.query({ runId })).toMatchObject({
    status: 'done',
    stories: [{ id: 'A', status: 'done' }],
  });
  const [attempt] = (await api.runs.step.query({ runId, path: 'stories/A/validate' })).attempts;
  const report = attempt.artifacts.find(({ name }) => name === 'test-report.md');
  const response = await fetch(`${url}/api/runs/${runId}/files/${report.id}`, {
    headers: { authorization: `Bearer ${token}` },
  });
  expect(await response.text()).toContain('Every criterion is met.');

  const backups = `${world.env.HARNESS_HOME}/backups`;
  const copy = new Sqlite(
    `${backups}/${fs.readdirSync(backups).find((name) => name.includes('before-0002'))}`,
  );
  const column = (query) => copy.prepare(query).raw().all([]).flat();
  expect(column('SELECT name FROM _Migration')).toEqual(['0001-initial.sql']);
  expect(column('SELECT title FROM Run ORDER BY title')).toEqual([
    'At a gate',
    'Finished',
    'In mid-story',
  ]);
  copy.close();
});

test("its finished run's follow-ups join the backlog once, and a new plan is told what it built", async () => {
  const world = await openFormat1();
  const first = await world.serve();
  const runId = (await runIds(world)).Finished;
  const projectId = (await first.api.runs.get.query({ runId })).project.id;
  const entries = await first.api.backlog.list.query({ projectId });
  expect(entries).toMatchObject([{ text: NOTE, sources: [{ runId, story: { id: 'A' } }] }]);

  const ids = [entries[0].id];
  await first.api.backlog.start.mutate({ projectId, ids });
  const { prompt } = await until(() => world.calls({ skill: 'story-splitter' })[0]);
  expect(prompt).toContain('- A "Module A", of "Finished"');

  await first.api.backlog.dismiss.mutate({ projectId, ids });
  first.child.kill('SIGTERM');
  await first.ended;
  const { api } = await world.serve();
  expect(await api.backlog.list.query({ projectId })).toMatchObject([{ state: 'dismissed' }]);
});
