// The real Claude Code against a scripted API.
import { expect, test } from 'vitest';
import { DONE, claudeScenario } from '../support/claude';
import { until } from '../support/scenario';

const never = new Promise(() => undefined);

const withClaude = (script, { skill = '', ...options } = {}) =>
  claudeScenario(script, { ...options, skill: `model: claude-opus-5-6\n${skill}` });

const endings = async ({ api }, runId) =>
  (await api.runs.step.query({ runId, path: 'work' })).attempts.map(
    ({ outcome, round }) => `${outcome.error ?? outcome.kind} ${round}`,
  );

test('a rate limit slows the provider, no credit waits for a person, and neither costs a round', async () => {
  let trouble = {
    status: 429,
    headers: { 'x-should-retry': 'false' },
    error: { type: 'rate_limit_error', message: 'Slow down.' },
  };
  const { world } = await withClaude(() => trouble ?? [DONE], {
    config: { slots: 2 },
    step: { for_each: [1, 2] },
  });
  const server = await world.serve();
  const command = world.start('run', 'flow.yaml', '--no-wait');
  const runId = await until(() => /Run (\w+):/.exec(command.said.stderr)?.[1]);
  await server.untilRun(runId, ({ holds }) =>
    holds.some(({ reason }) => reason.en.includes('slowed to 1 at once')),
  );

  trouble = {
    status: 400,
    error: {
      type: 'invalid_request_error',
      message: 'Your credit balance is too low to access the Anthropic API.',
    },
  };
  expect(await command.ended).toMatchObject({
    code: 3,
    stderr: expect.stringContaining('claude is paused until you resume'),
  });
  trouble = undefined;
  expect(await world.harness('resume')).toMatchObject({ code: 0 });
  const all = await endings(server, runId);
  expect(new Set(all)).toEqual(new Set(['rate_limit 1', 'credentials 1', 'passed 1']));
  expect(all.filter((ending) => ending.startsWith('credentials')).length).toBe(1);
});

test('a coder goes on with its conversation after kill -9 and after each budget; --yes raises none', async () => {
  let isKilled = false;
  const steps = Array.from({ length: 12 }, (_, index) => [
    'Bash',
    { command: `echo step ${index} >> notes.txt` },
  ]);
  const { world, model } = await withClaude(
    ({ results }) => (results.length === 1 && !isKilled ? never : [...steps, DONE]),
    {
      skill: 'effect: write',
      config: { budget: { run_usd: 0.02 } },
    },
  );
  const command = world.start('run', 'flow.yaml', '--yes');
  await until(() => model.turns.length === 2);
  command.child.kill('SIGKILL');
  isKilled = true;

  const held = await world.harness('resume', '--yes');
  expect(held).toMatchObject({
    code: 3,
    status: 'waiting',
    reason: expect.stringContaining('budget of $0.02'),
  });
  expect(model.turns[2].results.length).toBe(1);
  const { spent } = await world.harness('budget', held.run);
  expect(spent.usd).toBeGreaterThanOrEqual(0.02);

  // Less than it has spent already, so a cap that counted the earlier conversation would end it at
  // once.
  const before = model.turns.length;
  await world.harness('budget', held.run, '--run-usd', String(spent.usd + 0.015));
  expect(await world.harness('resume', '--yes')).toMatchObject({ code: 3 });
  expect(model.turns.length - before).toBeGreaterThan(1);
  expect(model.turns.at(-1).results.length).toBeGreaterThan(model.turns[before - 1].results.length);

  await world.harness('budget', held.run, '--run-usd', '5');
  expect(await world.harness('resume', '--yes')).toMatchObject({ code: 0 });
});

test("a month's cap waits for a person after one request, and says why", async () => {
  const error = {
    type: 'rate_limit_error',
    message: 'The month is used up.',
    details: { error_code: 'enforced_spend_limit_reached' },
  };
  const { world, model } = await withClaude(() => ({ status: 429, error }));
  expect(await world.run('flow.yaml')).toMatchObject({
    code: 3,
    reason: expect.stringMatching(/The month is used up[^]*Raise the spending limit/),
  });
  expect(model.turns).toHaveLength(1);
});

test('a retry-after that is too long for Claude Code pauses the provider for that long', async () => {
  const { world } = await withClaude(() => ({
    status: 429,
    headers: { 'retry-after': '3600' },
    error: { type: 'rate_limit_error', message: 'Slow down.' },
  }));
  const server = await world.serve();
  const asked = Date.now();
  const command = world.start('run', 'flow.yaml');
  const runId = await until(() => /Run (\w+):/.exec(command.said.stderr)?.[1]);
  const outcome = await until(
    async () => (await server.api.runs.step.query({ runId, path: 'work' })).attempts[0]?.outcome,
  );
  expect(outcome.error).toBe('rate_limit');
  expect(outcome.retryAt).toBeGreaterThanOrEqual(asked + 3_600_000);
});

test('a reply that takes longer than the limit on silence is not silence', async () => {
  const { world, model } = await withClaude(() => [[...DONE, 9]], {
    config: { silence_minutes: 0.1 },
  });
  expect(await world.run('flow.yaml')).toMatchObject({ code: 0 });
  expect(model.turns).toHaveLength(1);
});
