import { expect, test } from 'vitest';
import { inProcess, latch, story, until } from '../support/in-process';

const nodeTest = (name, body) =>
  `require('node:test')(${JSON.stringify(name)}, () => { ${body} });\n`;

test('an old failure that one story mends counts again for the next', async () => {
  const world = await inProcess({
    stories: [
      story('A', [], { files: ['src/flag.js'] }),
      story('B', ['A'], { files: ['src/flag.js'] }),
    ],
    config: { checks: { test: 'node --test' } },
    files: {
      'src/flag.js': 'module.exports = false;\n',
      'test/flag.test.js': nodeTest(
        'the flag is up',
        "require('node:assert').ok(require('../src/flag.js'));",
      ),
    },
    roles: {
      coder({ id, round, write, honest }) {
        const result = honest();
        write('src/flag.js', `module.exports = ${id === 'A' || round > 1}; // ${id}\n`);
        return { ...result, files_touched: [...result.files_touched, 'src/flag.js'] };
      },
    },
  });
  expect(await world.run()).toMatchObject({
    status: 'done',
    stories: [{ rounds: 1 }, { rounds: 2 }],
  });
  expect(world.calls({ skill: 'coder', round: 2 })[0].prompt).toMatch(
    /fail again, so they count:\n- test: the flag is up/,
  );
  expect(world.show('main', 'src/flag.js')).toContain('true');
});

test('correcting a command in mid-run keeps designs and code, takes back the round, and reruns only checks', async () => {
  const never = latch();
  const world = await inProcess({
    stories: [story('A')],
    config: {
      checks: { lint: 'test ! -f src/A.js', test: 'node run-tests.js' },
      gates: { plan: false, delivery: false },
    },
    roles: { coder: ({ round, honest }) => (round === 1 ? honest() : never) },
  });
  const { api, startRun, untilRun } = world;
  const { runId } = await startRun();
  await until(() => world.calls({ skill: 'coder', round: 2 })[0]);

  await api.repository.correct.mutate({
    runId,
    correction: { checks: { lint: 'no-such-linter' } },
  });
  const blocked = await untilRun(runId, ({ status }) => status === 'blocked');
  expect(blocked.reason.en).toContain('Already failing on main');
  await api.repository.correct.mutate({
    runId,
    correction: { checks: { lint: 'node -c src/sum.js' } },
  });

  expect((await untilRun(runId, ({ status }) => status === 'done')).stories).toMatchObject([
    { status: 'done', rounds: 1 },
  ]);
  expect(world.calls().map(({ skill }) => skill)).toEqual([
    'designer',
    'design-reviewer',
    'coder',
    'coder',
    'validator',
  ]);
  expect((await api.runs.step.query({ runId, path: 'prepare' })).attempts).toHaveLength(1);
});
