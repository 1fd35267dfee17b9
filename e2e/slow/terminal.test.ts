import { expect, test } from 'vitest';
import { PROSE, scenario, story } from '../support/scenario';

test('the terminal alone is enough: it shows the plan, the failure and the report, each with the next command', async () => {
  const stories = [story('A'), story('B', ['A'])];
  let broken = true;
  const world = await scenario({
    stories,
    config: { max_rounds: 1 },
    roles: {
      'story-splitter': () => ({ status: 'PASS', stories, questions: ['Is it \u001b[2Jprivate?'] }),
      coder({ id, write, honest }) {
        const result = honest();
        if (id === 'B' && broken) write('src/B.js', 'throw new Error("B is broken");');
        return result;
      },
    },
  });
  const { run, stderr: atPlan } = await world.harness(
    'run',
    world.write('../PRD.md', PROSE),
    '--no-wait',
  );
  expect(atPlan).toMatch(
    /· B {2}P1 {2}Module B {2}← A\n.*\n {2}Is it private\?\ncheck test: node run-tests.js\n/,
  );
  expect((await world.harness('approve', run)).stderr).toContain(`harness resume ${run}`);

  expect((await world.harness('resume')).code).toBe(1);
  const status = await world.harness('status', run);
  expect(status).toMatchObject({ code: 0, status: 'blocked' });
  for (const text of ['Error: B is broken', `harness retry ${run} B`, `harness deliver ${run}`]) {
    expect(status.stderr).toContain(text);
  }
  expect((await world.harness('status')).runs).toMatchObject([
    { run, project: 'repo', done: 1, stories: 2 },
  ]);

  broken = false;
  await world.harness('retry', run, 'B');
  expect((await world.harness('resume', '--no-wait')).stderr).toMatch(
    /report\.md\n[^]*│ .*Module B[^]*harness approve/,
  );
  expect((await world.start('resume', '--yes').ended).stdout).toContain('its code is on main');
});

test("resuming in one repository leaves another's newer run alone", async () => {
  const world = await scenario({ stories: [story('A')] });
  world.git('clone', '--quiet', '.', '../other');
  const { run } = await world.harness('run', world.storyList, '--no-wait');
  await world.harness('run', world.storyList, '--no-wait', '--repo', '../other');
  expect(await world.harness('resume', '--no-wait')).toMatchObject({ run });
});
