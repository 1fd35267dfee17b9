import fs from 'node:fs';
import os from 'node:os';
import { expect, test } from 'vitest';
import { inProcess, latch, story } from '../support/in-process';
import { commitFiles } from '../support/repositories';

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

test('no slow check runs on a change that the audit refuses by its diff', async () => {
  const checks = { lint: 'node check.js lint 5200' };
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

/** A lands alone, and B and C then land as one batch. A test is red until `src/mend` exists. */
async function landAsBatch(edits = {}) {
  const turns = { A: latch(), B: latch(), C: latch() };
  const validator = async ({ id, honest }) => {
    await turns[id];
    return honest();
  };
  const coder = (call) => {
    edits[call.id]?.(call);
    return { ...call.honest(), files_touched: undefined };
  };
  const { world, count } = await slowWorld({
    stories: ['A', 'B', 'C'].map((id) => story(id, [], { files: ['src/*'] })),
    config: {
      checks: { test: 'node --test' },
      setup: 'npm ci',
      max_rounds: 1,
      gates: { plan: false },
    },
    roles: { validator, coder },
    env: { HARNESS_SANDBOX: 'off', HARNESS_CHECK_SLOTS: '1' },
  });
  const hold = `${world.root}/hold`;
  const exists = (file) => `require('node:fs').existsSync('${file}')`;
  world.write(
    'test/red.test.js',
    `require('node:test')('red', () => require('node:assert').ok(${exists('src/mend')} && !${exists('src/spoil')}));`,
  );
  world.write(
    'test/hold.test.js',
    `const wait = () => ${exists(hold)} && setTimeout(wait, 50); wait();`,
  );
  world.git('add', '--all');
  world.git('commit', '--quiet', '--message=Add a red test');
  const { runId } = await world.startRun();
  await world.untilRun(runId, () => world.calls({ skill: 'validator' }).length === 3);
  const suitesBefore = count('suites');

  fs.writeFileSync(hold, '');
  for (const id of ['A', 'B', 'C']) {
    turns[id].open();
    await world.untilRun(
      runId,
      (run) => run.stories.find((each) => each.id === id).step === 'land',
    );
  }
  fs.rmSync(hold);
  const { stories } = await world.untilRun(runId, ({ status }) => status !== 'running');
  return { stories, suites: count('suites') - suitesBefore };
}

test('a test that is red on the base branch costs a batch no second run of the suite', async () => {
  expect(await landAsBatch()).toMatchObject({ suites: 2 });
});

test('a test that one story of a batch mends, the next may not break again', async () => {
  const { stories } = await landAsBatch({
    B: ({ write }) => write('src/mend', ''),
    C: ({ write }) => write('src/spoil', ''),
  });

  expect(stories.map(({ status }) => status)).toEqual(['done', 'done', 'blocked']);
  expect(stories[2].reason.en).toContain('an earlier story mended');
});

test('checks keep their declared order once a story changes their scripts', async () => {
  const checks = { types: 'npm run types', size: 'npm run size' };
  const manifest = (scripts) => JSON.stringify({ name: 'example', scripts });
  const types = 'node check.js types 5200';
  // From now on the cheap check reads what the slow one leaves.
  const coder = (call) => {
    const scripts = { types: 'node check.js build 0', size: 'node check.js size 0' };
    call.write('package.json', manifest(scripts));
    const exceptions = [{ path: 'package.json', reason: 'The size is that of the build.' }];
    return { ...untested(call), files_touched: undefined, exceptions };
  };
  const validator = ({ honest }) => ({ ...honest(), accepted: ['untested', 'package.json'] });
  const { world, marks } = await worldOfTwoChecks({
    checks,
    stories: [story('A', [], { files: ['package.json'] })],
    roles: { coder, validator },
  });
  commitFiles(world, { 'package.json': manifest({ types, size: 'node check.js lint 0' }) });

  expect((await world.run()).stories).toMatchObject([{ status: 'done', rounds: 1 }]);
  expect(marks().slice(0, 4)).toEqual(['+build', '-build', '+size', '-size']);
});
