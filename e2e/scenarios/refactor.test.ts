import { expect, test } from 'vitest';
import { latch, scenario, story } from '../support/scenario';

const PASS = { status: 'PASS' };
const sections = (...headings) => headings.map((heading) => `## ${heading}\n\nWords.\n`).join('\n');
const DESIGN = ['Layers', 'API contract', 'Schema migration', 'Risks'];
const asserting = (claim) => `require('node:assert').ok(${claim});\n`;
const task = (id, files, dependsOn = []) => story(id, dependsOn, { files });

const honest = {
  explorer({ prompt, write, output }) {
    const name = /src\/(\w+)\.js/.exec(prompt)[1];
    write(`test/${name}.pinned.js`, asserting(`require('../src/${name}.js').${name}(2, 2) === 4`));
    output('discovery.md', sections('APIs', 'Boundary', 'Behaviour'));
    return { ...PASS, apis: [`${name}(a, b)`], replay: 'node run-tests.js' };
  },
  architect: ({ output }) => {
    output('proposal.md', sections(...DESIGN));
    return PASS;
  },
  'design-picker': ({ output }) => {
    output('design.md', sections('Decision', ...DESIGN));
    return { ...PASS, chosen: 'layered' };
  },
  'code-reviewer': () => ({ ...PASS, findings: [] }),
  'migration-verifier': ({ output }) => {
    output('verification.md', 'Tried.');
    return { ...PASS, criteria: [{ index: 1, met: true, evidence: 'Called it.' }] };
  },
};

test('a migration keeps to its tests, the layers and the contract, is cut again when a task cannot pass alone, and runs beside another', async () => {
  const moved = "exports.sum = require('./core/add.js').add;\n";
  const sumTries = [
    { 'src/core/add.js': "require('../ui/page.js');\n" },
    {
      'src/core/add.js': 'exports.add = (a, b) => a * b;\n',
      'src/sum.js': moved,
      'test/sum.pinned.js': '',
    },
    {
      'test/sum.pinned.js': asserting("require('../src/sum.js').sum(2, 2) === 4"),
      'test/sum.test.js': '',
    },
    {
      'src/core/add.js':
        "exports.add = (a, b) => a + b;\nexports.mount = (app) => app.get('/sum');\n",
    },
  ];
  const otherHasBegun = latch();
  const roles = {
    ...honest,
    'migration-planner'({ prompt }) {
      if (prompt.includes('test/times.pinned.js')) {
        return {
          ...PASS,
          tasks: [
            prompt.includes('It needs times.js too')
              ? task('U2', ['src/times.js'])
              : task('U1', ['src/other.js']),
          ],
        };
      }
      return {
        ...PASS,
        tasks: [task('T1', ['src/core'], ['T2']), task('T2', ['src/sum.js', 'test'], ['T1'])],
      };
    },
    async migrator({ id, round, write }) {
      if (id === 'U1') {
        otherHasBegun.open();
        return { status: 'FAIL', notes: 'It needs times.js too.' };
      }
      if (id === 'U2') {
        write('src/times.js', 'exports.times = (a, b) => b * a;\n');
        return PASS;
      }
      await otherHasBegun;
      Object.entries(
        sumTries[round - 1] ?? { 'src/core/add.js': 'exports.add = (a, b) => a + b;\n' },
      ).forEach(([file, text]) => write(file, text));
      return PASS;
    },
  };
  const rules = [
    {
      name: 'layering',
      when: 'before_write',
      paths: ['src'],
      run: 'node ./layering.mjs src/ui src/core',
    },
    { name: 'contract', when: 'after_step', run: 'node ./api-contract.mjs openapi.json src' },
  ];
  const world = await scenario({
    roles,
    config: { rules, max_rounds: 5 },
    files: { 'openapi.json': '{}', 'src/times.js': 'exports.times = (a, b) => a * b;\n' },
  });
  const { api } = await world.serve();
  const [sum, times] = await Promise.all(
    ['sum', 'times'].map((name) =>
      world.harness('start', 'refactor', '--param', `module=src/${name}.js`, '--yes'),
    ),
  );
  expect([sum.code, times.code], sum.stderr + times.stderr).toEqual([0, 0]);
  expect([world.show('main', 'src/core/add.js'), world.show('main', 'src/times.js')]).toEqual([
    expect.stringContaining('a + b'),
    expect.stringContaining('b * a'),
  ]);
  expect(sum.stories.map(({ id }) => id)).toEqual(['T1']);
  expect(
    world
      .calls({ id: 'T1' })
      .slice(1)
      .map(({ prompt }) => /<feedback>\n(.*)/.exec(prompt)[1]),
  ).toEqual([
    expect.stringContaining('src/core may not import from src/ui'),
    expect.stringContaining('test/sum.pinned.js may not be changed'),
    expect.stringContaining('put back: test/sum.test.js'),
    expect.stringContaining('GET /sum is served, but is not in openapi.json'),
  ]);

  const before = world.calls().length;
  const fork = await world.harness('fork', times.run, 'g7', '--note', 'Try zero too.', '--yes');
  expect(fork.code, fork.stderr).toBe(0);
  expect(world.calls().slice(before)).toMatchObject([
    { skill: 'migration-verifier', prompt: expect.stringContaining('Try zero too.') },
  ]);
  for (const runId of [times.run, fork.run]) {
    const { attempts } = await api.runs.step.query({ runId, path: 'pick' });
    expect(attempts).toMatchObject([
      { runId: times.run, artifacts: [{ name: 'prompt.md' }, { name: 'design.md' }] },
    ]);
  }
});
