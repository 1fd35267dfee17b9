import { expect, test } from 'vitest';
import { PROSE, inProcess, story } from '../support/in-process';

const RUN_TESTS =
  "for (const file of require('node:fs').readdirSync('test')) require(`./test/${file}`);\n";

test('the commands that the splitter proposes are approved by a person, and apply from the first story on, and in the next run', async () => {
  const commands = {
    setup: 'test -f run-tests.js && touch installed',
    checks: { test: 'test -f installed && node run-tests.js' },
  };
  const coder = ({ id, write, honest }) => {
    const result = honest();
    if (id !== 'A') return result;
    write('run-tests.js', RUN_TESTS);
    return { ...result, files_touched: [...result.files_touched, 'run-tests.js'] };
  };
  const world = await inProcess({
    stories: [story('A', [], { files: ['run-tests.js'] }), story('B')],
    files: { 'run-tests.js': null, 'src/sum.js': null, 'test/sum.test.js': null },
    config: { checks: {}, gates: { plan: false } },
    roles: { coder, 'story-splitter': ({ honest }) => ({ ...honest(), commands }) },
  });
  const { runId } = await world.startRun(world.write('../PRD.md', PROSE));
  await world.untilRun(runId, ({ status }) => status === 'waiting');
  expect(world.calls({ skill: 'designer' })).toEqual([]);

  const { stories, outputs } = await world.finish(runId);
  expect(stories.map(({ status, rounds }) => `${status} ${rounds}`)).toEqual(['done 1', 'done 1']);
  expect(outputs.stories[0].check.checks).toMatchObject([
    { command: commands.checks.test, passed: true },
  ]);
  expect(world.git('ls-tree', '--name-only', 'main')).not.toContain('installed');

  const next = await world.startRun(world.write('../PRD.md', PROSE));
  const { settings } = await world.untilRun(next.runId, ({ status }) => status !== 'running');
  expect(settings).toMatchObject(commands);
});
