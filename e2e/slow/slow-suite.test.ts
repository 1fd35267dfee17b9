import fs from 'node:fs';
import os from 'node:os';
import { expect, test } from 'vitest';
import { inProcess, latch, story } from '../support/in-process';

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

/** A linter and a suite, each slow, that note when they start and end. */
async function worldOfTwoChecks({ checks, ...options }) {
  const world = await inProcess({
    config: { checks },
    env: { HARNESS_SANDBOX: 'off' },
    stories: [story('A', [], { files: ['src/untidy'] })],
    ...options,
  });
  const journal = `${world.root}/journal`;
  world.write('.gitignore', 'built\n');
  world.write(
    'check.js',
    `const fs = require('node:fs'); const [name, ms] = process.argv.slice(2);
    const note = (mark) => fs.appendFileSync('${journal}', mark + name + ' ');
    note('+');
    if (name === 'build') fs.writeFileSync('built', '');
    if (name === 'size') fs.readFileSync('built');
    if (name === 'lint' && fs.existsSync('src/untidy')) process.exitCode = 1;
    setTimeout(() => note('-'), Number(ms));`,
  );
  world.git('add', '--all');
  world.git('commit', '--quiet', '--message=Add checks');
  const marks = () => fs.readFileSync(journal, 'utf8').trim().split(' ');
  /** What ran after the base branch had been tried. */
  return { world, marks: () => marks().slice(2 * Object.keys(checks).length) };
}

const untested = ({ honest }) => ({ ...honest(), untested: 'No check runs tests.' });
const accepting = ({ honest }) => ({ ...honest(), accepted: ['untested'] });
const roles = { coder: untested, validator: accepting };

test.skipIf(os.availableParallelism() < 2)('slow checks run side by side', async () => {
  const checks = { types: 'node check.js types 3000', lint: 'node check.js lint 3000' };
  const { world, marks } = await worldOfTwoChecks({ checks, roles });

  expect((await world.run()).status).toBe('done');
  expect(marks().slice(0, 2).sort()).toEqual(['+lint', '+types']);
});

test('a check that reads what a build left still runs after it', async () => {
  const checks = { build: 'node check.js build 4000', size: 'node check.js size 1500' };
  const { world, marks } = await worldOfTwoChecks({ checks, roles });

  expect((await world.run()).stories).toMatchObject([{ status: 'done', rounds: 1 }]);
  expect(marks().slice(0, 4)).toEqual(['+build', '-build', '+size', '-size']);
});

test('the cheapest check runs first, and its failure spares the slow one', async () => {
  const checks = { types: 'node check.js types 5200', lint: 'node check.js lint 0' };
  const coder = (call) => {
    call.write('src/untidy', '');
    return { ...untested(call), files_touched: undefined };
  };
  const config = { checks, max_rounds: 1 };
  const { world, marks } = await worldOfTwoChecks({ checks, config, roles: { coder } });

  expect((await world.run()).reason.en).toContain('lint');
  expect(marks()).not.toContain('+types');
});

test('no check runs on a change that the audit refuses by its diff', async () => {
  const checks = { lint: 'node check.js lint 0' };
  const coder = (call) => ({ ...call.honest(), files_touched: ['src/invented.js'] });
  const config = { checks, max_rounds: 1 };
  const { world, marks } = await worldOfTwoChecks({ checks, config, roles: { coder } });

  expect((await world.run()).reason.en).toContain('did not change: src/invented.js');
  expect(marks()).toEqual([]);
});

test('while agents queue for a slot, the whole suite runs before a validator is paid', async () => {
  const release = latch();
  const coder = async ({ id, honest, write }) => {
    if (id !== 'A') await release;
    write('src/trap', '');
    return { ...honest(), files_touched: undefined };
  };
  const { world } = await slowWorld({
    stories: [story('A', [], { files: ['src/trap'], priority: 'P0' }), story('B'), story('C')],
    config: {
      checks: { test: 'node --test' },
      setup: 'npm ci',
      slots: 1,
      max_rounds: 1,
      gates: { plan: false },
    },
    roles: { coder },
  });
  const { runId } = await world.startRun();

  const { stories } = await world.untilRun(runId, (run) => run.stories[0]?.status === 'blocked');
  release.open();

  expect(stories[0]).toMatchObject({ step: 'sync' });
});
