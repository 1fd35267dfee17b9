import { expect, test } from 'vitest';
import { inProcess, latch, until } from '../support/in-process';

const PASS = { status: 'PASS' };
const met = [{ index: 1, met: true, evidence: 'Tried.' }];

function verifies({ output }) {
  output('test-report.md', 'Fine.');
  return { ...PASS, criteria: met };
}

const featureList = (passes) =>
  `[\n${['a', 'b', 'c'].map((name, index) => `\t{"description": "${name}", "steps": ["x"], "owner": "me", "passes": ${index === 0 || passes}}`).join(',\n')}\n]`;
const serving = (status) =>
  `require('node:http').createServer((_, response) => response.writeHead(${status}).end()).listen(process.env.PORT);\n`;

test('an uploaded feature list is taken as it is, a broken app is repaired before anything is verified, and each feature is marked', async () => {
  const roles = {
    'feature-builder'({ id, round, write }) {
      write(`src/${id}.js`, 'exports.ok = true;\n');
      write(`test/${id}.test.js`, `require('node:assert').ok(require('../src/${id}.js').ok);\n`);
      if (round > 1) write('app.js', serving(200));
      return { ...PASS, progress: `Built ${id}.` };
    },
    'feature-verifier': verifies,
  };
  const world = await inProcess({
    roles,
    config: { preview: 'sh init.sh' },
    files: { 'init.sh': 'exec node app.js\n', 'app.js': serving(500) },
  });
  const upload = (text) =>
    world.run(world.write('../features.json', text), { workflow: 'features' });
  expect(await upload(featureList(false))).toMatchObject({ status: 'done' });
  expect(world.calls()[0].prompt).toMatch(/Repair this before anything else.*status 500/);
  expect(world.calls({ skill: 'feature-verifier' })).toHaveLength(2);
  expect(world.calls({ id: 'F-001' })).toEqual([]);
  expect(world.show('main', 'feature_list.json')).toBe(featureList(true));
  expect(world.show('main', 'claude-progress.txt').split('\n').sort()).toEqual([
    '  Built F-002.',
    '  Built F-003.',
    'F-002 passes: b',
    'F-003 passes: c',
  ]);
});

test('a list with no depends_on is built one feature at a time, each on the code and notes of the last', async () => {
  const found = {};
  const roles = {
    'feature-builder'({ id, read, write }) {
      found[id] = [read('src/F-002.js'), read('claude-progress.txt')];
      write(`src/${id}.js`, 'exports.ok = true;\n');
      write(`test/${id}.test.js`, `require('node:assert').ok(require('../src/${id}.js').ok);\n`);
      return { ...PASS, progress: `Built ${id}.` };
    },
    'feature-verifier': verifies,
  };
  const files = { 'init.sh': '', 'feature_list.json': featureList(false) };
  const world = await inProcess({ roles, files });

  await world.run('feature_list.json', { workflow: 'features' });

  expect(found['F-003']).toEqual(['exports.ok = true;\n', expect.stringContaining('Built F-002.')]);
});

test("a list that has features which the repository's own lacks is refused", async () => {
  const world = await inProcess({
    files: { 'init.sh': '', 'feature_list.json': featureList(true) },
  });
  const other = world.write('../features.json', featureList(false).replace('"c"', '"d"'));

  expect(await world.run(other, { workflow: 'features' })).toMatchObject({
    status: 'blocked',
    reason: { en: expect.stringContaining('lacks features of the uploaded list') },
  });
});

test('what a rejected delivery of features changes is judged by a second agent before it lands', async () => {
  const roles = {
    fixer: ({ write, round }) => {
      write('src/colour.js', `module.exports = '${round === 1 ? 'red' : 'blue'}';\n`);
      return PASS;
    },
    'fix-verifier': ({ output, read }) => {
      output('verification.md', 'Tried.');
      return {
        ...PASS,
        criteria: [1, 2].map((index) => ({
          index,
          met: read('src/colour.js').includes('blue'),
          evidence: 'Seen.',
        })),
      };
    },
  };
  const world = await inProcess({
    roles,
    config: { gates: { plan: false } },
    files: { 'init.sh': '', 'feature_list.json': featureList(true) },
  });
  const { runId } = await world.startRun('feature_list.json', { workflow: 'features' });
  const { requests } = await world.untilRun(runId, ({ status }) => status === 'waiting');
  const decision = { kind: 'rejected', text: 'Make it blue.' };
  await world.api.runs.decide.mutate({ runId, requestId: requests[0].id, decision });

  expect(await world.finish(runId)).toMatchObject({ status: 'done' });
  expect(world.calls().map(({ skill }) => skill)).toEqual([
    'fixer',
    'fix-verifier',
    'fixer',
    'fix-verifier',
  ]);
  expect(world.calls()[1].prompt).toContain('Make it blue.');
  expect(world.show('main', 'src/colour.js')).toContain('blue');
});

test('a run in which a feature was skipped is delivered without it', async () => {
  const roles = {
    async 'feature-builder'({ id, write }) {
      if (id === 'F-002') await latch();
      write(`src/${id}.js`, 'exports.ok = true;\n');
      write(`test/${id}.test.js`, `require('node:assert').ok(require('../src/${id}.js').ok);\n`);
      return { ...PASS, progress: `Built ${id}.` };
    },
    'feature-verifier': verifies,
  };
  const files = { 'init.sh': 'exec node app.js\n', 'app.js': serving(200) };
  const world = await inProcess({ roles, files, config: { gates: { plan: false } } });
  const list = world.write('../features.json', featureList(false));
  const { runId } = await world.startRun(list, { workflow: 'features' });
  await until(() => world.calls({ id: 'F-002' }).length > 0);
  await world.api.steering.skip.mutate({ runId, path: 'features/F-002' });

  expect(await world.finish(runId)).toMatchObject({ status: 'done' });
  const delivered = JSON.parse(world.show('main', 'feature_list.json'));
  expect(delivered.map(({ passes }) => passes)).toEqual([true, false, true]);
});
