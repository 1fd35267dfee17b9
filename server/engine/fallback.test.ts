import { expect, test } from 'vitest';
import { story } from '../../e2e/support/scripted-agent';
import { Simulation, defineRun } from '../../e2e/support/simulation';
import { agentForAttempt } from '../model/definitions/definitions';
import { verbatim } from '../text/message';
import { recordAttemptEnd } from './commands/attempts';

const MINUTE = 60_000;
const DESIGN = 'stories/A/design';

async function designing(role = { model: 'opus', fallback: 'codex' }) {
  const config = { gates: { plan: false }, roles: { designer: role } };
  const defined = await defineRun('prd', { config });
  const run = new Simulation(defined, { stories: [story('A')] });
  run.end('prepare');
  function wait(ms) {
    run.now += ms;
    run.apply();
  }
  function fail(error, minutes) {
    run.start(DESIGN);
    const attemptId = run.active.get(DESIGN).id;
    const retryAt = run.now + minutes * MINUTE;
    const outcome = { kind: 'error', error, reason: verbatim(error), retryAt };
    const ending = { path: DESIGN, attemptId, outcome };
    run.apply(recordAttemptEnd(run.snapshot, ending, run.now, 0));
    wait(5000);
  }
  function next() {
    const ready = run.decision.ready.find(({ path }) => path === DESIGN);
    if (!ready) return undefined;
    const chosen = { agent: ready.attempt.provider.agent };
    const { name, model } = agentForAttempt(
      defined.definitions,
      defined.settings,
      ready.step,
      chosen,
    );
    return { name, model };
  }
  return { fail, wait, next };
}

test('a fallback works with its own model until the quota is back', async () => {
  const { fail, wait, next } = await designing();
  fail('quota', 60);
  expect(next()).toEqual({ name: 'codex', model: undefined });
  wait(60 * MINUTE);
  expect(next()).toEqual({ name: 'claude', model: 'opus' });
});

test('a short rate limit is waited out', async () => {
  const { fail, next } = await designing();
  fail('rate_limit', 1);
  expect(next()).toBeUndefined();
});

test('with both quotas used up, the one that is back first goes on', async () => {
  const { fail, wait, next } = await designing();
  fail('quota', 300);
  fail('quota', 60);
  expect(next()).toBeUndefined();
  wait(60 * MINUTE);
  expect(next().name).toBe('codex');
});

test("Codex is not given a Claude model's name", async () => {
  const { next } = await designing({ agent: 'codex', model: 'opus' });
  expect(next()).toEqual({ name: 'codex', model: undefined });
});
