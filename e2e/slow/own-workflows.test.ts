import { expect, test } from 'vitest';
import { inProcess } from '../support/in-process';

const PASS = { status: 'PASS' };
const MENDED = 'exports.sum = (a, b) => b + a;';

const workflow = (skill, steps = [{ id: 'fix', skill: 'fix-lint' }]) => ({
  '.harness/skills/fix-lint/skill.yaml': JSON.stringify({ name: 'fix-lint', ...skill }),
  '.harness/skills/fix-lint/prompt.md': 'Mend the lint errors.',
  'flow.yaml': JSON.stringify({ name: 'flow', steps }),
});
const VALIDATED = { validate: 'grep -q "b + a" src/sum.js' };
const WRITER = { ...VALIDATED, effect: 'write' };
const roles = {
  'fix-lint'({ write }) {
    write('src/sum.js', MENDED);
    return PASS;
  },
};

test("a writer's edits reach the run's branch with no land step", async () => {
  const world = await inProcess({ roles, files: workflow(WRITER) });

  const { status, branch } = await world.run('flow.yaml');

  expect([status, world.show(branch, 'src/sum.js')]).toEqual(['done', MENDED]);
});

test("a writer's edits land before they are delivered", async () => {
  const steps = [
    { id: 'work', steps: [{ id: 'fix', skill: 'fix-lint' }] },
    { id: 'deliver', skill: 'deliver', depends_on: ['work'] },
  ];
  const world = await inProcess({ roles, files: workflow(WRITER, steps) });

  await world.run('flow.yaml');

  expect(world.show('main', 'src/sum.js')).toBe(MENDED);
});

test("edits that fail the project's checks go back to their writer, and never land", async () => {
  const breaks = ({ write }) => write('src/sum.js', `${MENDED} throw 'broken';`) && PASS;
  const world = await inProcess({ roles: { 'fix-lint': breaks }, files: workflow(WRITER) });

  const { status, branch } = await world.run('flow.yaml');

  expect(status).toBe('blocked');
  expect(world.calls()[1].prompt).toContain('The check "test"');
  expect(world.show(branch, 'src/sum.js')).not.toContain('broken');
});

test('a skill that does not write is told so when it does, and its run is not done', async () => {
  const world = await inProcess({ roles, files: workflow(VALIDATED) });

  const { status, reason } = await world.run('flow.yaml');

  expect(status).toBe('blocked');
  expect(reason.en).toMatch(/src\/sum\.js.*"effect: write"/);
  expect(world.calls()[1].prompt).toContain('does not write');
});

test('a skill with scratch files passes', async () => {
  const world = await inProcess({ roles, files: workflow({ scratch: true }) });

  expect(await world.run('flow.yaml')).toMatchObject({ status: 'done' });
});

const EDIT = { command: `echo '${MENDED}' > src/sum.js` };

test('the edits of a command that writes land too', async () => {
  const skill = { builtin: 'shell', effect: 'write', inputs: [{ name: 'command' }] };
  const steps = [{ id: 'fix', skill: 'fix-lint', params: EDIT }];
  const world = await inProcess({ files: workflow(skill, steps) });

  const { branch } = await world.run('flow.yaml');

  expect(world.show(branch, 'src/sum.js')).toBe(MENDED);
});

test("a skill's circuit breaker stops later runs until its window has passed, or a person resumes", async () => {
  const retry = { max: 0, circuit_breaker: { threshold: 2, window: 600 } };
  const world = await inProcess({
    roles: { 'fix-lint': () => ({ status: 'FAIL', notes: 'The linter is gone.' }) },
    files: workflow({ retry }),
  });
  await world.run('flow.yaml');
  await world.run('flow.yaml');

  const stopped = await world.run('flow.yaml');
  expect(stopped.reason.en).toContain('The circuit breaker of fix-lint is open');
  expect(world.calls()).toHaveLength(2);

  await world.api.runs.resume.mutate({ runId: stopped.id });
  await world.finish(stopped.id);
  expect(world.calls()).toHaveLength(3);

  await world.sleep(601_000);
  await world.run('flow.yaml');
  expect(world.calls()).toHaveLength(4);
});
