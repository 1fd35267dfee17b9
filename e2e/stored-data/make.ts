// Has a released build make a data folder for the upgrade tests, on each database.
// usage: tsx e2e/stored-data/make.ts FORMAT PATH-TO-THAT-BUILD/bin/harness.js
import { execFileSync } from 'node:child_process';
import fs from 'node:fs';
import path from 'node:path';
import { createDatabase, postgresProgram, startPostgres } from '../support/postgres';
import { PROSE, createWorld, story, until } from '../support/world';

const [format, bin] = process.argv.slice(2);
const never = new Promise(() => undefined);

/** The agent's definition is frozen with each run, so it names no path and no port. */
const portableAgent = {
  name: 'scripted',
  type: 'cli',
  scripted: true,
  command: '${HARNESS_NODE}',
  args: [
    '--input-type=module',
    '-e',
    fs
      .readFileSync(path.join(import.meta.dirname, '../support/agent-process.mjs'), 'utf8')
      .replace('process.argv[2]', 'process.env.AGENT_PORT'),
  ],
  env: { AGENT_PORT: '${AGENT_PORT}' },
};

const PLANS = {
  Finished: [story('A')],
  'At a gate': [story('B')],
  'In mid-story': [story('C'), story('D', ['C'])],
};

const roles = {
  'story-splitter': ({ input }) => ({
    status: 'PASS',
    stories: PLANS[/^# (.*)/.exec(input('PRD.md'))[1]],
  }),
  validator: ({ id, round, honest }) =>
    id === 'D' && round === 1 ? { status: 'FAIL', notes: 'It lacks a comment.' } : honest(),
  coder({ id, round, honest, write }) {
    if (id !== 'D' || round === 1) return honest();
    write('src/D.js', '// Half done.\n');
    return never;
  },
};

async function make(name, databaseUrl) {
  const world = await createWorld({
    bin,
    roles,
    files: { '.harness/agents/scripted.yaml': JSON.stringify(portableAgent) },
  });
  Object.assign(world.env, {
    AGENT_PORT: world.agent.port,
    HARNESS_ALLOW_ENV: 'AGENT_PORT',
    ...(databaseUrl && { HARNESS_DATABASE_URL: databaseUrl }),
  });
  const prd = (title) => world.write('../PRD.md', PROSE.replace('Notes', title));
  const server = await world.serve();
  const { id: projectId } = await server.api.projects.add.mutate({
    source: 'existing',
    location: world.repo,
  });
  await server.api.variables.set.mutate({ projectId, name: 'APP_KEY', value: 'made-up-app-key' });
  await world.run(prd('Finished'));
  await world.harness('run', prd('At a gate'), '--no-wait');
  world.start('run', prd('In mid-story'), '--yes');
  await until(() => world.calls({ skill: 'coder', id: 'D', round: 2 }).length > 0);
  server.child.kill('SIGTERM');
  await server.ended;

  if (databaseUrl) {
    execFileSync(postgresProgram('pg_dump'), [
      '--no-owner',
      `--file=${world.root}/database.sql`,
      databaseUrl,
    ]);
  }
  const archive = path.join(import.meta.dirname, `format-${format}-${name}.tar.gz`);
  const contents = ['data', 'repo', ...(databaseUrl ? ['database.sql'] : [])];
  execFileSync('tar', [
    '-czf',
    archive,
    '--owner=0',
    '--group=0',
    '--exclude=data/runner',
    '--exclude=*.sample',
    '-C',
    world.root,
    ...contents,
  ]);
  await world.destroy();
}

await make('sqlite');
const postgres = await startPostgres();
await make('postgresql', createDatabase(postgres.url)).finally(postgres.destroy);
