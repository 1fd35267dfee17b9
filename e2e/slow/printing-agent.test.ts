import { expect, test } from 'vitest';
import { claudeScenario } from '../support/claude';
import { scenario } from '../support/scenario';

const agentFile = (definition) => ({
  '.harness/agents/mine.yaml': JSON.stringify({ name: 'mine', type: 'cli', ...definition }),
});

test('"claude --print" as a cli agent is signed in, edits its checkout, and its answer is the result', async () => {
  const script = ({ input }) => [
    ['Write', { file_path: `${input}/../tree/NOTES.md`, content: 'Noted.\n' }],
  ];
  const { world } = await claudeScenario(script, {
    skill: 'effect: write\noutputs: [{ name: summary, type: string }]',
    step: { agent: 'mine' },
    files: agentFile({
      command: 'claude',
      args: ['--print', '--output-format', 'json'],
      working_dir: '${TASK_WORKDIR}',
    }),
  });

  const { code, stderr, outputs, branch } = await world.run('flow.yaml');

  expect(code, stderr).toBe(0);
  expect(outputs.work.summary).toBe('Done.');
  expect(world.show(branch, 'NOTES.md')).toBe('Noted.');
});

const startingIn = (working_dir) =>
  scenario({
    config: { agent: 'mine' },
    files: {
      ...agentFile({ command: 'ls', working_dir }),
      '.harness/skills/look/skill.yaml': 'name: look\noutputs: [{ name: seen, type: string }]',
      '.harness/skills/look/prompt.md': 'Look around.',
      'flow.yaml': 'name: flow\nsteps: [{ id: look, skill: look }]',
    },
  });

test('a cli agent starts in its working_dir', async () => {
  const world = await startingIn('${TASK_WORKDIR}/src');

  expect((await world.run('flow.yaml')).outputs.look.seen).toBe('sum.js');
});

test('a working_dir outside the checkout is refused', async () => {
  const world = await startingIn('${TASK_WORKDIR}/../other');

  expect(await world.run('flow.yaml')).toMatchObject({
    code: 2,
    stderr: expect.stringContaining('works in its own checkout'),
  });
});
