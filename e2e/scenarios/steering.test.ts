import { expect, test } from 'vitest';
import { latch, scenario, story, until } from '../support/scenario';

test('from the command line a person tells, pauses, stops, redoes, takes and hands back, skips, and delivers early', async () => {
  const carryOn = latch();
  const edits = [];
  const world = await scenario({
    stories: [story('A'), story('B', ['A']), story('C', ['B'])],
    config: { gates: { plan: false, delivery: false }, lookahead: 0 },
    roles: {
      async coder({ id, prompt, read, write, honest, gone }) {
        if (id === 'C') return honest();
        edits.push(read(`src/${id}.js`));
        const result = honest();
        if (id === 'A' && prompt.includes('Use tabs')) return carryOn.then(() => result);
        write(`src/${id}.js`, `// half of ${id}\n`);
        await gone;
      },
      designer: ({ id, honest, gone }) => (id === 'C' ? gone.then(() => undefined) : honest()),
    },
  });
  const { api, startRun, untilRun } = await world.serve();
  const { runId } = await startRun();
  const storyOf = (run, id) => run.stories.find((each) => each.id === id);
  const step = async (path) => api.runs.step.query({ runId, path });

  await until(() => edits.length === 1);
  expect(await world.harness('tell', runId, 'Z', 'Hello')).toMatchObject({
    code: 2,
    stderr: expect.stringContaining('There are: A, B, C'),
  });
  await world.harness('tell', runId, 'A', 'Use tabs');
  await until(() => edits.length === 2);
  expect(edits[1]).toBe('// half of A\n');

  // A pause lets the coder finish, and starts nothing after it.
  await world.harness('pause', runId);
  carryOn.open();
  const paused = await untilRun(runId, ({ status }) => status === 'paused');
  expect(storyOf(paused, 'A')).toMatchObject({
    step: 'check',
    rounds: 1,
    reason: { en: 'Paused by Owner' },
  });
  await api.runs.resume.mutate({ runId });

  await until(() => edits.length === 3);
  expect((await world.harness('stop', runId, 'B')).stories).toMatchObject([
    { status: 'done' },
    { reason: 'Stopped by Owner' },
    { reason: 'Needs B, which is blocked' },
  ]);
  expect(await world.harness('resume', runId)).toMatchObject({ code: 1, status: 'blocked' });
  await expect(api.steering.skip.mutate({ runId, path: 'stories/A' })).rejects.toThrow(
    'has landed',
  );
  expect(await world.harness('deliver', runId)).toMatchObject({ code: 0 });
  expect([Boolean(world.show('main', 'src/A.js')), world.show('main', 'src/B.js')]).toEqual([
    true,
    undefined,
  ]);

  await world.harness('retry', runId, 'B', '--from', 'design', '--note', 'Keep it small');
  await until(() => edits.length === 4);
  expect(
    world
      .calls({ skill: 'designer', id: 'B' })
      .map(({ prompt }) => prompt.includes('Keep it small')),
  ).toEqual([false, true]);

  const branch = /on the branch (\S+)\./.exec((await world.harness('take', runId, 'B')).stderr)[1];
  expect(world.show(branch, 'src/B.js')).toBe('// half of B');
  world.git('switch', '--quiet', branch);
  world.write('src/B.js', "module.exports = { id: 'B', by: 'hand' };\n");
  world.git('commit', '--quiet', '--all', '--message=Mend it');
  world.git('switch', '--quiet', 'main');
  await world.harness('hand-back', runId, 'B');
  await until(() => world.calls({ skill: 'designer', id: 'C' }).length > 0);
  expect(edits.length).toBe(4);
  expect((await step('stories/B')).attempts.slice(-6).map(({ skill }) => skill)).toEqual([
    'coder',
    'checks',
    'audit',
    'sync',
    'validator',
    'land',
  ]);

  await world.harness('skip', runId, 'C');
  const done = await untilRun(runId, ({ status }) => status !== 'running');
  expect([done.status, ...done.stories.map(({ status }) => status)]).toEqual([
    'done',
    'done',
    'done',
    'skipped',
  ]);
  expect(world.show('main', 'src/B.js')).toContain('hand');
});
