import fs from 'node:fs';
import { expect, test } from 'vitest';
import { reportOf, untilGate } from '../support/gates';
import { inProcess, story } from '../support/in-process';
import { also, blockedBecause, commitFiles, meanwhile, subjectsOn } from '../support/repositories';

const A = 'feat: [A] - Module A';
const NO_PLAN_GATE = { gates: { plan: false } };

async function editingReadme(resolver) {
  const coder = also(['README.md'], ({ write }) => write('README.md', '# With A\n'));
  const roles = { coder, 'merge-resolver': resolver };
  const world = await inProcess({
    stories: [story('A', [], { files: ['README.md'] })],
    roles,
    config: NO_PLAN_GATE,
  });
  const { runId } = await world.startRun();
  const { requests } = await untilGate(world, runId);
  return { world, runId, gate: requests[0].id };
}

test('an open gate says that the base has moved, and whether it still merges', async () => {
  const { world, runId } = await editingReadme();
  const state = () => world.api.repository.baseState.query({ runId });

  expect(await state()).toEqual({ kind: 'same' });
  commitFiles(world, { 'NEWS.md': 'News\n' });
  expect(await state()).toEqual({ kind: 'moved', conflicts: [] });
  commitFiles(world, { 'README.md': '# Renamed\n' });
  expect(await state()).toEqual({ kind: 'moved', conflicts: ['README.md'] });
});

test('a conflict after the approval goes to an agent, whose resolution needs a new approval', async () => {
  const { world, runId, gate } = await editingReadme(({ write }) => {
    write('README.md', '# Renamed, with A\n');
    return { status: 'PASS', notes: 'Kept both.' };
  });
  commitFiles(world, { 'README.md': '# Renamed\n' }, 'Rename the product');
  await world.api.runs.decide.mutate({ runId, requestId: gate, decision: { kind: 'approved' } });
  await world.untilRun(runId, ({ requests }) => requests.some(({ id }) => id !== gate));

  expect(world.show('main', 'src/A.js')).toBeUndefined();
  expect(await reportOf(world, runId)).toMatch(/Kept both\.[^]*^\+# Renamed, with A$/m);
  expect(world.calls({ skill: 'merge-resolver' })[0].prompt).toMatch(
    /Add A\.[^]*Rename the product/,
  );
  expect(await world.finish(runId)).toMatchObject({ status: 'done' });
  expect(subjectsOn(world, 'main')).toEqual([A, 'Rename the product', 'Start']);
  expect(world.show('main', 'README.md')).toBe('# Renamed, with A');
});

test('a resolver that changes any other file delivers nothing', async () => {
  const { world, runId } = await editingReadme(({ write }) => {
    write('README.md', '# Both\n');
    write('test/sum.test.js', '');
    return { status: 'PASS' };
  });
  commitFiles(world, { 'README.md': '# Renamed\n' });

  expect(blockedBecause(await world.finish(runId))).toContain(
    'test/sum.test.js is not among the paths',
  );
  expect(world.show('main', 'src/A.js')).toBeUndefined();
});

const SUM_TEST = 'test/sum.test.js';

/** Both sides add to the sum and to its test. The resolver keeps only the run's side of both. */
async function resolvedOneSidedly(result) {
  const sideWith = (name) => ({
    'src/sum.js': `exports.sum = (a, b) => a + b;\nexports.${name} = 1;\n`,
    [SUM_TEST]: `require('node:assert').equal(require('../src/sum.js').${name}, 1);\n`,
  });
  const files = Object.keys(sideWith('ours'));
  const writeOurs = ({ write }) =>
    Object.entries(sideWith('ours')).forEach(([file, text]) => write(file, text));
  const world = await inProcess({
    stories: [story('A', [], { files })],
    roles: {
      coder: also(files, writeOurs),
      validator: meanwhile(() => commitFiles(world, sideWith('theirs'))),
      'merge-resolver': (call) => {
        writeOurs(call);
        return { status: 'PASS', ...result };
      },
    },
  });
  return { world, run: await world.run() };
}

test("a resolution that a colleague's test fails on is sent back once, and then refused", async () => {
  const { world, run } = await resolvedOneSidedly();
  expect(blockedBecause(run)).toContain(`are put back: ${SUM_TEST}`);
  expect(
    world.calls({ skill: 'merge-resolver' }).map(({ prompt }) => prompt.includes('are put back')),
  ).toEqual([false, true]);
});

test('a changed expectation that the resolver declares is shown at the gate', async () => {
  const exceptions = [{ path: SUM_TEST, reason: 'Theirs is no longer offered.' }];
  const { world, run } = await resolvedOneSidedly({ exceptions });
  expect(await reportOf(world, run.id)).toMatch(/Approving accepts that[^]*no longer offered/);
});

test("a resolution is refused when the run's tests no longer prove its change", async () => {
  const sum = (body) => `exports.sum = (a, b) => ${body};\n`;
  const files = ['src/sum.js', 'test/digits.test.js'];
  const coder = ({ write, output }) => {
    write(files[0], sum('Number(a) + Number(b)'));
    write(files[1], `require('node:assert').equal(require('../src/sum.js').sum('1', '2'), 3);\n`);
    output('implementation.md', '# A\n\nDigits are added as numbers.\n');
    return { status: 'PASS', files_touched: files };
  };
  // The colleague's sum passes that test too, and the resolver adds what no test asks for.
  const validator = meanwhile(() => commitFiles(world, { [files[0]]: sum('+a + +b') }));
  const resolver = ({ write }) => {
    write(files[0], sum('Math.round(+a + +b)'));
    return { status: 'PASS' };
  };
  const world = await inProcess({
    stories: [story('A', [], { files })],
    roles: { coder, validator, 'merge-resolver': resolver },
  });

  expect(blockedBecause(await world.run())).toMatch(
    /could not resolve[^]*pass without its change: test\/digits/,
  );
  expect(world.show('main', files[1])).toBeUndefined();
});

test('two runs that change the same lines both deliver, with no git by hand', async () => {
  const stories = [
    story('A', [], { files: ['README.md'] }),
    story('B', [], { files: ['README.md'] }),
  ];
  const coder = also(['README.md'], ({ id, write }) => write('README.md', `# With ${id}\n`));
  const resolver = ({ write }) => {
    write('README.md', '# With both\n');
    return { status: 'PASS' };
  };
  const roles = { coder, 'merge-resolver': resolver };
  const world = await inProcess({ stories, roles, config: NO_PLAN_GATE });
  const runIds = [];
  for (const each of JSON.parse(fs.readFileSync(world.storyList, 'utf8')).userStories) {
    const list = world.write(`../${each.id}.json`, JSON.stringify({ userStories: [each] }));
    runIds.push((await world.startRun(list)).runId);
  }
  for (const runId of runIds) await untilGate(world, runId);
  const summaries = await Promise.all(runIds.map(world.finish));

  expect(summaries.map(({ status }) => status)).toEqual(['done', 'done']);
  expect(subjectsOn(world, 'main').sort()).toEqual(['Start', A, 'feat: [B] - Module B']);
  expect([world.show('main', 'README.md'), world.git('status', '--porcelain')]).toEqual([
    '# With both',
    '',
  ]);
});
