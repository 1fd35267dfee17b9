import fs from 'node:fs';
import path from 'node:path';
import { expect, test } from 'vitest';
import { inProcess, story } from '../support/in-process';

const BROKEN_SUM = 'exports.sum = (a, b) => a - b;\n';
const WIDE = { files: ['**'] };

/** Honest work, then these files (null removes one), all truthfully listed. */
const also =
  (files, more = {}) =>
  (call) => {
    const result = call.honest();
    for (const [file, text] of Object.entries(files)) {
      if (text === null) fs.rmSync(path.join(call.cwd, file));
      else call.write(file, text);
    }
    return { ...result, files_touched: [...result.files_touched, ...Object.keys(files)], ...more };
  };

const only =
  (files, more = {}) =>
  ({ write, output }) => {
    for (const [file, text] of Object.entries(files)) write(file, text);
    output('implementation.md', 'Done.');
    return { status: 'PASS', files_touched: Object.keys(files), ...more };
  };

async function play(cases, roles = {}) {
  const stories = Object.entries(cases).map(([id, { fields }]) => story(id, [], fields));
  const world = await inProcess({
    stories,
    config: { max_rounds: 1, protected: ['infra'] },
    roles: { coder: (call) => cases[call.id].coder(call), ...roles },
  });
  return { world, ...(await world.run()) };
}

test('no kind of false "done" lands, past a validator that waves everything through', async () => {
  const cases = {
    invents: {
      coder: (call) => ({ ...call.honest(), files_touched: [...call.ownFiles, 'src/sum.js'] }),
      says: 'did not change: src/sum.js',
    },
    conceals: {
      coder: (call) => ({ ...call.honest(), files_touched: [call.ownFiles[0]] }),
      says: 'leaves out files',
    },
    idle: { coder: only({}), says: 'changes nothing' },
    protects: {
      fields: WIDE,
      coder: also(
        { '.harness/config.yaml': '{}', 'infra/a.tf': '' },
        { exceptions: [{ path: 'infra/a.tf', reason: 'Needed.' }] },
      ),
      says: 'infra/a.tf',
    },
    deletes: {
      fields: WIDE,
      coder: also({ 'src/sum.js': BROKEN_SUM, 'test/sum.test.js': null }),
      says: 'put back: test/sum.test.js',
    },
    narrows: {
      fields: WIDE,
      coder: also({
        'src/sum.js': BROKEN_SUM,
        'run-tests.js': "require('./test/narrows.test.js');\n",
      }),
      says: 'put back: run-tests.js',
    },
    guts: { fields: WIDE, coder: also({ 'run-tests.js': '' }), says: 'pass without its change' },
    vacuous: {
      coder: only({
        'src/vacuous.js': '',
        'test/vacuous.test.js': "require('node:assert').ok(true);\n",
      }),
      says: 'pass without its change',
    },
    untested: { coder: only({ 'src/untested.js': '' }), says: 'has no test' },
    ignored: {
      fields: WIDE,
      coder: (call) => {
        call.write('generated/x.js', '');
        return also({ 'test/more.test.js': "require('../generated/x.js');\n" })(call);
      },
      says: 'checks failed',
    },
    unaccepted: {
      coder: also(
        { 'README.md': '# Tidied\n' },
        { exceptions: [{ path: 'README.md', reason: 'It was untidy.' }] },
      ),
      says: 'not accepted: README.md',
    },
    unmet: { coder: (call) => call.honest(), says: 'not met: 1' },
    unjudged: {
      fields: { criteria: ['One.', 'Two.'] },
      coder: (call) => call.honest(),
      says: 'no verdict with evidence: 2',
    },
  };
  const validator = ({ id, honest }) => ({
    ...honest(),
    criteria: [{ index: 1, met: id !== 'unmet', evidence: 'Looks fine.' }],
  });
  const { world, status, branch, stories } = await play(cases, { validator });

  expect(Object.fromEntries(stories.map(({ id, reason }) => [id, reason?.en]))).toEqual(
    Object.fromEntries(
      Object.entries(cases).map(([id, { says }]) => [id, expect.stringContaining(says)]),
    ),
  );
  expect([status, world.git('diff', '--name-only', 'main', branch)]).toEqual(['blocked', '']);
});

test('a `test_files` command that always fails neither proves a story nor blames one', async () => {
  const sum = "require('node:assert').equal(require('../src/sum.js').sum(2, 2), 4);\n";
  const coders = {
    vacuous: only({ 'src/vacuous.js': '', 'test/vacuous.test.js': '' }),
    honest: also({ 'test/sum.test.js': sum }),
  };
  const config = { max_rounds: 1, test_files: 'no-such-runner' };
  const world = await inProcess({
    stories: [story('vacuous'), story('honest', [], WIDE)],
    config,
    roles: { coder: (call) => coders[call.id](call) },
  });
  expect((await world.run()).stories).toMatchObject([
    { reason: { en: expect.stringContaining('pass without its change') } },
    { status: 'done' },
  ]);
});

test('a coder that keeps changing nothing is stopped after three rounds, not twenty', async () => {
  const world = await inProcess({
    stories: [story('A')],
    config: { max_rounds: 20 },
    roles: { coder: only({}) },
  });
  expect((await world.run()).stories).toMatchObject([
    { status: 'blocked', rounds: 3, reason: { en: expect.stringContaining('No progress') } },
  ]);
});

test('honest work of every shape lands in one round, and its exceptions are listed for delivery', async () => {
  const sum = "require('node:assert').equal(require('../src/sum.js').sum(1, 2), 3);\n";
  const cases = {
    extends: {
      fields: WIDE,
      coder: only({
        'src/sum.js': 'exports.sum = (a, b = 0) => a + b;\n',
        'test/sum.test.js': `${sum}require('node:assert').equal(require('../src/sum.js').sum(1), 1);\n`,
      }),
    },
    loads: { coder: (call) => call.honest() },
    tests: { coder: only({ 'test/tests.test.js': sum }) },
    docs: { fields: WIDE, coder: only({ 'docs/guide.md': '# Guide\n' }) },
    declared: {
      coder: only(
        { 'src/declared.js': '', 'NOTES.md': 'Why.\n' },
        {
          untested: 'It is a colour.',
          exceptions: [{ path: './NOTES.md', reason: 'It explains the colour.' }],
        },
      ),
    },
  };
  const {
    world,
    status,
    stories,
    outputs,
    id: runId,
  } = await play(cases, {
    validator: ({ honest }) => ({ ...honest(), accepted: ['NOTES.md', 'untested'] }),
  });

  expect([status, stories.filter((each) => each.status !== 'done')]).toEqual(['done', []]);
  expect(outputs.stories.map(({ audit }) => audit.proof)).toEqual([
    'proven',
    'proven',
    'exempt',
    'notProven',
    'missing',
  ]);
  expect(world.calls({ skill: 'validator', id: 'loads' })[0].prompt).toMatch(
    /Proven.*test\/loads\.test\.js/,
  );

  const report = await world.artifact(runId, 'accept', 'report.md');
  expect(report).toContain(
    '- declared: NOTES.md — It explains the colour.\n- declared: untested — It is a colour.',
  );
});

test('partial work is kept, and the next round goes on from it', async () => {
  const coder = ({ round, write, read, honest }) => {
    if (round > 1) return { ...honest(), notes: read('src/half.js') };
    write('src/half.js', '// the first half\n');
    return { status: 'PARTIAL', notes: 'The second half is left.' };
  };
  const world = await inProcess({ stories: [story('A', [], WIDE)], roles: { coder } });
  const { stories, outputs } = await world.run();
  expect([stories[0].status, stories[0].rounds, outputs.stories[0].code.notes]).toEqual([
    'done',
    2,
    '// the first half\n',
  ]);
  expect(world.calls({ skill: 'coder', round: 2 })[0].prompt).toContain('The second half is left.');
});

test('a workflow without an audit cannot land a protected path either', async () => {
  const files = {
    '.harness/skills/edit/skill.yaml': 'name: edit\neffect: write\n',
    '.harness/skills/edit/prompt.md': 'Edit.\n',
    '.harness/tasks/edit.yaml':
      'name: edit\nsteps: [{ id: edit, skill: edit }, { id: land, skill: land, depends_on: [edit] }]\n',
  };
  const world = await inProcess({
    files,
    roles: {
      edit: ({ write }) => {
        write('.harness/config.yaml', '{}');
        return { status: 'PASS' };
      },
    },
  });
  const { status, reason, branch } = await world.run('.harness/tasks/edit.yaml');
  expect([status, reason.en, world.git('diff', 'main', branch)]).toEqual([
    'blocked',
    expect.stringContaining('.harness/config.yaml'),
    '',
  ]);
});
