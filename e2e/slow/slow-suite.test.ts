import fs from 'node:fs';
import { expect, test } from 'vitest';
import { inProcess, story } from '../support/in-process';

/** Each run of the whole suite, and each install, leaves a mark outside the repository. */
async function slowWorld(options) {
  const world = await inProcess({
    config: { checks: { test: 'node --test' }, setup: 'npm ci' },
    env: { HARNESS_SANDBOX: 'off' },
    ...options,
  });
  const mark = (name) => `require('node:fs').appendFileSync('${world.root}/${name}', '.');`;
  const scripts = { postinstall: 'node install.js' };
  world.write('package.json', JSON.stringify({ name: 'example', scripts }));
  world.write('package-lock.json', JSON.stringify({ lockfileVersion: 3, packages: { '': {} } }));
  world.write(
    'install.js',
    `${mark('installs')} require('node:fs').mkdirSync('node_modules/a', { recursive: true }); require('node:fs').writeFileSync('node_modules/a/index.js', '');`,
  );
  world.write('test/slow.test.js', `${mark('suites')} require('a'); setTimeout(() => {}, 5200);`);
  world.write(
    'test/far.test.js',
    "require('node:assert').ok(!require('node:fs').existsSync('src/trap'));",
  );
  world.git('add', '--all');
  world.git('commit', '--quiet', '--message=Add a slow test');
  return { world, count: (name) => fs.readFileSync(`${world.root}/${name}`).length };
}

test('a slow suite runs once on the base and once for each landing, after one install', async () => {
  const { world, count } = await slowWorld({ stories: [story('A'), story('B', ['A'])] });

  expect((await world.run()).status).toBe('done');
  expect([count('suites'), count('installs')]).toEqual([3, 1]);
});

test('what only the whole suite finds does not land, and is mended before a validator is paid again', async () => {
  const coder = ({ honest, write, round, cwd }) => {
    if (round < 3) write('src/trap', '');
    else fs.rmSync(`${cwd}/src/trap`);
    return { ...honest(), files_touched: undefined };
  };
  const { world } = await slowWorld({
    stories: [story('A', [], { files: ['src/trap'] })],
    roles: { coder },
  });

  expect((await world.run()).stories).toMatchObject([{ status: 'done', rounds: 3 }]);
  expect(world.calls({ skill: 'validator' }).map(({ round }) => round)).toEqual([1, 3]);
});

test('a second run on an unchanged base starts with no install and no suite', async () => {
  const { world, count } = await slowWorld({ stories: [story('A')] });
  const atPlanGate = async () => {
    const { runId } = await world.startRun();
    await world.untilRun(runId, ({ status }) => status === 'waiting');
  };

  await atPlanGate();
  await atPlanGate();

  expect([count('suites'), count('installs')]).toEqual([1, 1]);
});
