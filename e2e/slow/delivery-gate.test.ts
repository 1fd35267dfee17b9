import { expect, test } from 'vitest';
import { inProcess, latch, story } from '../support/in-process';

const atTheGate = (world, runId) =>
  world.untilRun(runId, ({ requests }) => requests[0]?.path === 'accept');

async function toTheGate({ config, ...options }) {
  const world = await inProcess({ ...options, config: { gates: { plan: false }, ...config } });
  const start = world.git('rev-parse', 'main');
  const { runId, projectId } = await world.startRun();
  await atTheGate(world, runId);
  const drop = (id, along) =>
    world.api.steering.drop.mutate({ runId, path: `stories/${id}`, along });
  const delivered = () => world.git('log', '--format=%s', `${start}..main`).split('\n').sort();
  return { world, runId, projectId, drop, delivered };
}

test('a story goes with those that need it, once that is agreed, and leaves no commit', async () => {
  const stories = [story('A'), story('B', ['A']), story('C')];
  const { world, runId, drop, delivered } = await toTheGate({ stories });

  await expect(drop('A')).rejects.toThrow('the stories that need it: B');
  await drop('A', ['B']);
  expect(await world.finish(runId)).toMatchObject({ status: 'done' });
  expect(delivered()).toEqual(['feat: [C] - Module C']);
  expect(world.git('ls-files', 'src')).toBe('src/C.js\nsrc/sum.js');
  await expect(drop('C')).rejects.toThrow('is delivered');
});

test('a dropped story can be started afresh', async () => {
  const { world, runId, drop, delivered } = await toTheGate({ stories: [story('A'), story('B')] });
  await drop('A');
  await world.api.steering.restart.mutate({ runId, path: 'stories/A' });

  expect(await world.finish(runId)).toMatchObject({ status: 'done' });
  expect(delivered()).toEqual(['feat: [A] - Module A', 'feat: [B] - Module B']);
});

const waitingFor =
  (promise) =>
  async ({ id, honest }) => {
    if (id === 'B') await promise;
    return honest();
  };

/** B begins to code only once A has landed, and its validator waits for `validating`. */
async function oneAfterTheOther({ alsoWrites, validating }) {
  const landed = latch();
  const coder = async (call) => {
    if (alsoWrites) call.write('README.md', `# By ${call.id}\n`);
    return { ...call.honest(), files_touched: undefined };
  };
  const world = await inProcess({
    stories: ['A', 'B'].map((id) => story(id, [], { files: ['README.md'] })),
    config: { gates: { plan: false } },
    roles: {
      coder,
      designer: waitingFor(landed),
      validator: waitingFor(validating),
    },
  });
  const { runId } = await world.startRun();
  await world.untilRun(runId, ({ stories }) => stories[0]?.status === 'done');
  landed.open();
  return { world, runId, target: { runId, path: 'stories/A' } };
}

test('a story that was under way on top of a dropped one does not bring it back', async () => {
  const dropped = latch();
  const { world, runId, target } = await oneAfterTheOther({ validating: dropped });
  await world.untilRun(runId, ({ stories }) => stories[1].step === 'validate');
  await world.api.steering.drop.mutate(target);
  dropped.open();

  expect(await world.finish(runId)).toMatchObject({ status: 'done' });
  expect(world.git('log', '--format=', '--name-only', 'main', '--', 'src')).toBe(
    'src/B.js\nsrc/sum.js',
  );
});

test('a later story that changed the same lines counts as needing it', async () => {
  const { world, runId, target } = await oneAfterTheOther({ alsoWrites: true });
  await atTheGate(world, runId);
  expect(await world.api.steering.droppedWith.query(target)).toMatchObject([{ id: 'B' }]);
});

test('a story that was delivered early cannot be dropped', async () => {
  const { world, runId, drop } = await toTheGate({ stories: [story('A')] });
  await world.api.steering.deliver.mutate({ runId });
  await world.untilRun(runId, ({ steps }) =>
    steps.some(({ path, status }) => path === '(delivery)' && status === 'passed'),
  );
  await expect(drop('A')).rejects.toThrow('A was delivered early');
});

test('at the gate a member can choose a branch, and cannot go back to the base branch', async () => {
  const { world, runId, projectId, delivered } = await toTheGate({ stories: [story('A')] });
  const member = await world.join(projectId, 'member', 'member');
  await member.steering.chooseDelivery.mutate({ runId, delivery: 'branch' });
  expect(await member.steering.deliveries.query({ runId })).toEqual({
    chosen: 'branch',
    possible: ['branch'],
    hasPullRequest: false,
  });

  const { branch, deliveredTo } = await world.finish(runId);
  expect([deliveredTo, delivered()]).toEqual([branch, ['']]);
  expect(world.git('log', '--format=%s', `main..${branch}`)).toBe('feat: [A] - Module A');
});

test('a delivered story is reverted by a run of its own, with those that need it, once', async () => {
  const stories = [story('A'), story('B', ['A']), story('C')];
  const { world, runId } = await toTheGate({ stories });
  await world.finish(runId);
  const revert = (along) => world.api.steering.revert.mutate({ runId, path: 'stories/A', along });

  await expect(revert()).rejects.toThrow('the stories that need it: B');
  const { id } = await revert(['B']);
  expect(await world.finish(id)).toMatchObject({ status: 'done' });
  expect(world.git('ls-files', 'src')).toBe('src/C.js\nsrc/sum.js');
  expect(world.git('log', '-1', '--format=%B')).toMatch(
    new RegExp(`^revert: \\[A, B] - Module A\n\nHarness-Run: ${id}`),
  );
  await expect(revert(['B'])).rejects.toThrow('nothing to revert');
});

test('a revert that breaks what was built since is not delivered', async () => {
  const { world, runId } = await toTheGate({ stories: [story('A')] });
  await world.finish(runId);
  world.write('test/later.test.js', world.show('main', 'test/A.test.js'));
  world.git('add', '--all');
  world.git('commit', '--message=Use A');

  const { id } = await world.api.steering.revert.mutate({ runId, path: 'stories/A' });
  expect(await world.finish(id)).toMatchObject({ status: 'blocked' });
  expect(world.git('ls-files', 'src/A.js')).toBe('src/A.js');
});

test("with code_review, both reviewers read the whole run, and the gate's report has their findings", async () => {
  const finds =
    (severity) =>
    ({ input }) => ({
      status: 'PASS',
      findings: [
        { severity, file: /^\+\+\+ b\/(.*)/m.exec(input('run.diff'))[1], summary: severity },
      ],
    });
  const { world, runId } = await toTheGate({
    stories: [story('A')],
    config: { code_review: true },
    roles: { 'code-reviewer': finds('minor'), 'security-reviewer': finds('critical') },
  });
  expect(await world.artifact(runId, 'accept', 'report.md')).toContain(
    '- **critical** src/A.js: critical\n- **minor** src/A.js: minor',
  );
});
