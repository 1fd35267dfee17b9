import { expect, test } from 'vitest';
import { PROSE, inProcess, story } from '../support/in-process';

const small = (id) =>
  story(id, [], { size: 'small', files: [`src/${id}.js`, `test/${id}.test.js`] });
const skillsOf = (world, id) => world.calls({ id }).map(({ skill }) => skill);

async function start(options) {
  const world = await inProcess(options);
  const { runId } = await world.startRun(world.write('../PRD.md', PROSE));
  const nextGate = async () =>
    (await world.untilRun(runId, ({ status }) => status !== 'running')).requests[0];
  return { world, runId, nextGate };
}

test('a request that is one small story meets only the delivery gate, and two agents', async () => {
  const { world, nextGate } = await start({ stories: [small('A')] });

  expect((await nextGate()).path).toBe('accept');
  expect(skillsOf(world, 'A')).toEqual(['coder', 'validator']);
});

test.each([
  ['there are two stories', { stories: [small('A'), small('B')] }],
  ['no delivery gate follows', { stories: [small('A')], config: { gates: { delivery: false } } }],
  [
    'the splitter has a question',
    {
      roles: {
        'story-splitter': () => ({ status: 'PASS', stories: [small('A')], questions: ['Which?'] }),
      },
    },
  ],
])('the plan gate stays when %s', async (_, options) => {
  expect((await (await start(options)).nextGate()).path).toBe('plan');
});

test('a comment on the delivery becomes a small story, with no second plan gate', async () => {
  const splitter = ({ round }) => ({ status: 'PASS', stories: [small(round === 1 ? 'A' : 'B')] });
  const { world, runId, nextGate } = await start({ roles: { 'story-splitter': splitter } });
  const first = await nextGate();

  await world.api.runs.decide.mutate({
    runId,
    requestId: first.id,
    decision: { kind: 'rejected', text: 'Add B.' },
  });

  expect((await nextGate()).path).toBe('accept');
  expect(skillsOf(world, 'B')).toEqual(['coder', 'validator']);
});

test('a small story is held to its files', async () => {
  const coder = ({ honest, write }) => {
    write('README.md', '# Tidied\n');
    return { ...honest(), files_touched: undefined };
  };
  const { world, runId } = await start({
    stories: [small('A')],
    roles: { coder },
    config: { max_rounds: 1 },
  });

  expect((await world.finish(runId)).stories[0].reason.en).toContain(
    'outside the design were changed: README.md',
  );
});

test('a small story is designed where there is a design gate', async () => {
  const { nextGate } = await start({ stories: [small('A')], config: { gates: { design: true } } });

  expect((await nextGate()).path).toBe('stories/A/review');
});

test('a coder that finds its story larger gets a design', async () => {
  const coder = ({ input, honest }) =>
    input('design-v2.md') ? honest() : { status: 'PARTIAL', needs_design: true };
  const { world, runId } = await start({ stories: [small('A')], roles: { coder } });

  expect((await world.finish(runId)).status).toBe('done');
  expect(skillsOf(world, 'A')).toEqual([
    'coder',
    'designer',
    'design-reviewer',
    'coder',
    'validator',
  ]);
});

test('a test that the design names may change, and a validator that forgets to accept it is reminded', async () => {
  const coder = ({ honest, write }) => {
    write('src/sum.js', 'exports.sum = (a, b) => [a + b];\n');
    write(
      'test/sum.test.js',
      "require('node:assert').equal(require('../src/sum.js').sum(1, 2)[0], 3);\n",
    );
    return { ...honest(), files_touched: undefined };
  };
  const validator = ({ honest, prompt }) => ({
    ...honest(),
    accepted: prompt.includes('not accepted') ? ['test/sum.test.js'] : undefined,
  });
  const world = await inProcess({
    stories: [story('A', [], { files: ['src/sum.js', 'test/sum.test.js'] })],
    files: {
      'test/sum.test.js':
        "require('node:assert').strictEqual(require('../src/sum.js').sum(1, 2), 3);\n",
    },
    roles: { coder, validator },
  });

  expect((await world.run()).stories).toMatchObject([{ status: 'done', rounds: 1 }]);
  expect(world.calls({ skill: 'validator' })).toHaveLength(2);
});

test.each([
  ['Add a module A.', {}, 'prd'],
  ['Where is the sum?', {}, 'task'],
  ['Add a module A.', { limits: { folders: ['src'] } }, 'task'],
  ['Add a module A.', { agent: 'local' }, 'task'],
])('asking "%s" with %j takes the %s workflow', async (request, more, workflow) => {
  const local = {
    name: 'local',
    type: 'api',
    provider: 'openai-compatible',
    model: 'small',
    base_url: 'http://127.0.0.1:1/v1',
  };
  const world = await inProcess({
    runner: false,
    files: { '.harness/agents/local.yaml': JSON.stringify(local) },
  });
  const { id: projectId } = await world.addProject();

  const { id: runId } = await world.api.runs.ask.mutate({ projectId, request, ...more });

  expect(await world.api.runs.get.query({ runId })).toMatchObject({ workflow, title: request });
});
