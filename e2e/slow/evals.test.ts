import fs from 'node:fs';
import path from 'node:path';
import { expect, test } from 'vitest';
import { scenario } from '../support/scenario';

test('harness eval passes a good and a failing path of each pipeline', async () => {
  const world = await scenario();
  const { code, cases, stderr } = await world.harness('eval');
  expect(code, stderr).toBe(0);
  for (const workflow of ['prd', 'refactor', 'features', 'task']) {
    const outcomes = cases
      .filter((each) => each.workflow === workflow && each.passed)
      .map(({ scores }) => scores.outcome === 100);
    expect(new Set(outcomes), workflow).toEqual(new Set([true, false]));
  }
  expect(fs.existsSync(world.env.HARNESS_HOME)).toBe(false);
});

test("a team's own case fails on an unmet expectation, and on a regression from its baseline", async () => {
  let slips = 0;
  const files = {
    '.harness/skills/say/skill.yaml': 'name: say\noutputs: [{ name: word }]',
    '.harness/skills/say/prompt.md': 'Say hello.',
    '.harness/tasks/hello.yaml': 'name: hello\nsteps: [{ id: say, skill: say }]',
    '.harness/evals/hello.yaml':
      'workflow: hello\nrepository: ../..\nexpect: { outputs: { say.word: hello }, files: { src/sum.js: exports.sum } }',
  };
  let word = 'hello';
  const world = await scenario({
    files,
    roles: { say: () => (slips-- > 0 ? { status: 'nonsense' } : { status: 'PASS', word }) },
  });
  world.env.TMPDIR = world.root;
  expect(await world.harness('eval', '--save')).toMatchObject({
    code: 0,
    cases: [{ name: 'hello', workflow: 'hello', passed: true }],
  });
  expect(
    JSON.parse(fs.readFileSync(path.join(world.repo, '.harness/evals/baseline.json'), 'utf8')).hello
      .scores.efficiency,
  ).toBe(100);

  slips = 1;
  word = 'bye';
  expect(await world.harness('eval')).toMatchObject({
    code: 1,
    cases: [
      {
        passed: false,
        faults: ['outputs.say.word lacks "hello"', 'efficiency fell from 100 to 50'],
      },
    ],
  });
  expect(await world.harness('eval', 'helo')).toMatchObject({
    code: 2,
    stderr: expect.stringContaining('There are: hello'),
  });
});
