import { expect, test } from 'vitest';
import { latch, scenario, until } from '../support/scenario';

const SUMMARY = { status: 'PASS', summary: 'It starts the project.' };

const withTask = (step, summarize = () => SUMMARY) =>
  scenario({
    roles: { 'summarize-change': summarize },
    files: { '.harness/tasks/mine.yaml': JSON.stringify({ name: 'mine', steps: [step] }) },
  });
const SUMMARIZE = { id: 'sum', skill: 'summarize-change', params: { diff: '+a' } };

test('a workflow is run by its name, and standard output holds its result alone', async () => {
  const world = await withTask(SUMMARIZE);

  const { code, stdout } = await world.start('run', 'summarize-commit').ended;

  expect([code, stdout]).toEqual([0, 'It starts the project.\n']);
});

test('tasks/NAME.yaml is found in .harness, and its gate shows the output that it asks about', async () => {
  const world = await withTask({ ...SUMMARIZE, human_review: true });

  const { code, stderr } = await world.harness('run', 'tasks/mine.yaml', '--no-wait');

  expect(code).toBe(3);
  expect(stderr).toMatch(/│ It starts the project\.\nsum is waiting for review/);
});

test.each([
  [[], 'sum │ line 6\nsum │ … +14'],
  [['--verbose'], 'sum │ line 20'],
])('with %j, what an agent says is shown while it works', async (options, shown) => {
  const seen = latch();
  const world = await withTask(SUMMARIZE, async ({ print }) => {
    print(Array.from({ length: 20 }, (_, index) => `line ${index + 1}\n`).join(''));
    await seen;
    return SUMMARY;
  });

  const { said, ended } = world.start('run', 'mine', ...options);
  await until(() => said.stderr.includes('line 1'));
  seen.open();

  expect((await ended).stderr).toContain(shown);
});

test("a command's discarded edits are named", async () => {
  const world = await withTask({
    id: 'fmt',
    skill: 'shell',
    params: { command: 'echo >> README.md' },
  });

  expect((await world.run('mine')).stderr).toContain(
    'fmt changed README.md, and that was discarded',
  );
});
