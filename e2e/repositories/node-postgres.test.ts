import { expect, test } from 'vitest';
import { scenario, story, until } from '../support/scenario';
import { startPostgres } from './postgres';
import { startRegistry } from './registry';
import { artifactOf, commitResultOf, deliverFiles, meeting, roundsOf, succeed } from './support';

const PASSWORD = 'made-up-database-password';
const HEAD = "const test = require('node:test');\nconst assert = require('node:assert');\n";

const FILES = {
  'run-tests.js': null,
  '.gitignore': 'node_modules\n.env\n',
  'package.json': `${JSON.stringify({ name: 'shop', scripts: { test: 'node --test --test-concurrency=1' }, dependencies: { postgres: '*' } }, null, 2)}\n`,
  'migrations/001-users.sql': 'create table users (name text);\n',
  'src/db.js': `const fs = require('node:fs');
module.exports = async (work) => {
  const sql = require('postgres').default(process.env.DATABASE_URL, { onnotice() {} });
  try {
    await sql\`create table if not exists applied (number int primary key, file text)\`;
    for (const file of fs.readdirSync('migrations').sort()) {
      if ((await sql\`select 1 from applied where file = \${file}\`).length > 0) continue;
      await sql\`insert into applied values (\${parseInt(file)}, \${file})\`;
      await sql.file(\`migrations/\${file}\`);
    }
    return await work(sql);
  } finally {
    await sql.end();
  }
};
`,
  'seed.js': "require('./src/db')((sql) => sql`insert into users values ('demo')`);\n",
  'server.js':
    "require('node:http').createServer(async (_, response) => response.end(JSON.stringify(await require('./src/db')((sql) => sql`select * from users`)))).listen(process.env.PORT);\n",
  'test/users.test.js': `${HEAD}test('starts with no users', () => require('../src/db')(async (sql) => {
  await sql\`insert into users values ('first')\`;
  assert.equal((await sql\`select * from users\`).length, 1);
}));
test('exports to the old format', () => assert.fail('red for months'));
test('sends mail in time', async () => {
  // Fails the first time that it meets each set of modules.
  const sql = require('postgres').default({ database: 'postgres' });
  const fresh = await sql\`insert into met values (\${require('node:fs').readdirSync('src').join()}) on conflict do nothing returning 1\`;
  await sql.end();
  assert.equal(fresh.length, 0);
});
`,
};

const CONFIG = {
  checks: undefined,
  preview: 'node --env-file=.env server.js',
  preview_seed: 'node seed.js',
  preview_login: { user: 'demo', password: 'demo-login' },
  services: {
    database: {
      start: 'createdb $SERVICE_ID',
      stop: 'dropdb --force $SERVICE_ID',
      env: { DATABASE_URL: 'postgres://app:$PGPASSWORD@127.0.0.1:$PGPORT/$SERVICE_ID' },
    },
  },
};

/** The preview is in the agent's network, which the test is not in. */
const SHOW_PREVIEW = `node -e 'fetch(process.env.HARNESS_PREVIEW_URL).then((page) => page.text()).then(console.log)'`;

test('a Node project with PostgreSQL, a .env, numbered migrations, a red test and a flaky one costs no extra round', async () => {
  const [database, registry] = await Promise.all([startPostgres(PASSWORD), startRegistry()]);
  await database.sql`create table met (modules text primary key)`;
  const together = meeting(2);
  const pages = [];

  async function addTable(call) {
    const { id, ownFiles } = call;
    const number = Number(await succeed(call, 'ls migrations | wc -l')) + 1;
    return deliverFiles(call, {
      [`migrations/00${number}-${id}.sql`]: `create table ${id} (id int);\n`,
      [ownFiles[0]]: `module.exports = () => require('./db')((sql) => sql\`select * from ${id}\`);\n`,
      [ownFiles[1]]: `${HEAD}test('${id} starts empty', async () => assert.equal((await require('../src/${id}')()).length, 0));\n`,
    });
  }

  async function addLibrary(call) {
    const { id, ownFiles } = call;
    await together();
    await succeed(call, `npm install --no-audit tiny-${id}`);
    const files = {
      [ownFiles[0]]: `module.exports = require('tiny-${id}');\n`,
      [ownFiles[1]]: `${HEAD}test('uses ${id}', () => assert.equal(require('../src/${id}'), 'tiny-${id}'));\n`,
    };
    return deliverFiles(call, files, ['package.json', 'package-lock.json']);
  }

  const world = await scenario({
    stories: [
      story('orders', [], {
        files: ['migrations/*.sql'],
        description: 'Charge with STRIPE_SECRET_KEY.',
      }),
      story('refunds', [], { files: ['migrations/*.sql'] }),
      ...['dates', 'money'].map((id) => story(id, [], { files: ['package.json'] })),
    ],
    files: FILES,
    config: CONFIG,
    env: { ...registry, PATH: `${process.env.PATH}:${database.bin}` },
    roles: {
      coder: (call) => (call.story.files[0] === 'package.json' ? addLibrary(call) : addTable(call)),
      async validator({ run, env, prompt, input, honest }) {
        pages.push({
          prompt,
          results: JSON.parse(input('test-results.json')),
          users: JSON.parse(await succeed({ run }, SHOW_PREVIEW)),
          database: env.DATABASE_URL,
        });
        return honest();
      },
    },
  });
  await commitResultOf(world, 'npm install --package-lock-only --no-audit');
  world.write(
    '.env',
    `PGHOST=127.0.0.1\nPGPORT=${database.port}\nPGUSER=app\nPGPASSWORD="${PASSWORD}"\nDATABASE_URL=postgres://app:\${PGPASSWORD}@127.0.0.1:${database.port}/development\nNODE_ENV=production\n`,
  );
  const server = await world.serve();

  expect(await world.run()).toMatchObject({
    code: 2,
    stderr: expect.stringContaining('outside the sandbox'),
  });
  const setUp = await world.harness(
    'setup',
    '--allow-services',
    '--import',
    'PGHOST',
    'PGPORT',
    'PGUSER',
    'PGPASSWORD',
  );
  expect(setUp.code, setUp.stderr).toBe(0);
  expect(setUp.stderr).toContain(
    'Imported as secrets: PGPASSWORD\nImported: PGHOST, PGPORT, PGUSER\n',
  );
  expect(setUp.stderr).toContain('setup: npm ci\ncheck test: npm run test\n');
  expect(setUp.stderr).toContain(
    'will not count:\n  exports to the old format\nThese tests are flaky:\n  sends mail in time',
  );
  expect(world.calls()).toEqual([]);

  const result = await world.run();
  expect(roundsOf(result), result.stderr).toEqual({ orders: 1, refunds: 1, dates: 1, money: 1 });
  expect(result.code, result.stderr).toBe(0);
  expect(result.stderr).toMatch(/needs these keys.*\n {2}STRIPE_SECRET_KEY/);
  expect(setUp.stderr + result.stderr).not.toContain(PASSWORD);
  expect(
    world
      .git('ls-tree', '--name-only', 'main:migrations')
      .split('\n')
      .map((file) => file.slice(0, 3)),
  ).toEqual(['001', '002', '003']);
  expect(Object.keys(JSON.parse(world.show('main', 'package-lock.json')).packages)).toEqual([
    '',
    'node_modules/postgres',
    'node_modules/tiny-dates',
    'node_modules/tiny-money',
  ]);

  expect(new Set(pages.map((page) => page.database)).size).toBe(4);
  for (const { prompt, users, results } of pages) {
    expect(users).toEqual([{ name: 'demo' }]);
    expect(prompt).toContain('as demo, with the password demo-login');
    expect(results).toContainEqual(
      expect.objectContaining({ name: 'exports to the old format', status: 'known' }),
    );
  }
  expect(await server.api.repository.flaky.query({ runId: result.run })).toMatchObject([
    { test: 'sends mail in time' },
  ]);
  expect(await artifactOf(server, result.run, 'accept', 'report.md')).toMatch(
    /still do\n\n- exports to the old format\n\n## Flaky\n\n- sends mail in time/,
  );
  await until(
    async () =>
      (await database.sql`select 1 from pg_database where datname like 'harness%'`).length === 0,
    'every database to be dropped',
  );
});
