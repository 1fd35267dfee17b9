import { expect, test } from 'vitest';
import { DONE, claudeScenario } from '../support/claude';

test('Claude Code stops at the call that reaches the budget, and goes on once that is raised', async () => {
  const work = Array.from({ length: 6 }, () => ['Bash', { command: 'true' }]);
  const { model, world } = await claudeScenario(() => [...work, DONE], {
    config: { budget: { run_tokens: 3000 } },
    skill: 'effect: write',
  });
  const { api } = await world.serve();
  const spent = async (runId) => (await api.steering.budget.query({ runId })).spent;

  const { code, run: runId, stderr } = await world.harness('run', 'flow.yaml', '--yes');
  expect([code, model.turns.length], stderr).toEqual([3, 3]);
  expect(await spent(runId)).toMatchObject({ tokens: 3 * 1050 });

  await world.harness('budget', runId, '--run-tokens', '100000');
  expect(await world.harness('resume', runId)).toMatchObject({ code: 0 });
  const { tokens, usd } = await spent(runId);
  expect([tokens, usd > 0]).toEqual([model.turns.length * 1050, true]);
});
