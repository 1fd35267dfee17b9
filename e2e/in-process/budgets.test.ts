import { expect, test } from 'vitest';
import { LEASE_MS } from '../../server/model/protocol/job';
import { inProcess, until } from '../support/in-process';

const flow = (...ids) =>
  JSON.stringify({ name: 'flow', steps: ids.map((id) => ({ id, skill: 'work' })) });
const FILES = {
  '.harness/skills/work/skill.yaml': 'name: work',
  '.harness/skills/work/prompt.md': 'Work.',
  'one.yaml': flow('a'),
  'two.yaml': flow('a', 'b'),
};
const dollars = (costUsd) => ({ inputTokens: 10, outputTokens: 0, cachedTokens: 0, costUsd });
const PASSED = { kind: 'passed', outputs: {} };
const REASON = { en: 'Because.', zh: '因为。' };

/** The test plays the runners. */
async function withRunners(config) {
  const world = await inProcess({ runner: false, files: FILES, config });
  const { runner } = world.runnerApi;
  async function claim() {
    const { attemptId, token, runId } = await runner.claim.mutate();
    const lease = { attemptId, token };
    return {
      runId,
      spend: async (usage) => (await runner.spend.mutate({ ...lease, usage })).refusal?.en,
      end: (outcome, usage) =>
        runner.finish.mutate({ ...lease, offset: 0, lines: '', artifacts: [], outcome, usage }),
    };
  }
  const spent = async (runId) => (await world.api.steering.budget.query({ runId })).spent.usd;
  return { ...world, claim, spent };
}

test('attempts share one ledger while they run, and each dollar is charged once', async () => {
  const world = await withRunners({ budget: { run_usd: 3 } });
  const { runId } = await world.startRun('two.yaml');
  const first = await world.claim();
  const second = await world.claim();

  expect(await first.spend(dollars(2))).toBeUndefined();
  expect(await second.spend(dollars(1.5))).toContain('budget of $3.00');
  await second.end({ kind: 'error', error: 'budget', reason: REASON }, dollars(1.5));
  expect((await world.api.runs.get.query({ runId })).holds).toMatchObject([{ setting: 'run_usd' }]);

  await first.end(PASSED, dollars(2.5));
  expect(await world.spent(runId)).toBe(4);
});

test('a runner that has lost its lease may not call, and what it had spent still counts', async () => {
  const world = await withRunners();
  const { runId } = await world.startRun('one.yaml');
  const lost = await world.claim();
  await lost.spend(dollars(1));
  await world.pass(3 * LEASE_MS);

  expect(await lost.spend(dollars(2))).toContain('no longer waits');
  await lost.end(PASSED, dollars(2));
  expect(await world.spent(runId)).toBe(2);
});

test("a provider's limit holds for a later run on the credential, until a person resumes that run", async () => {
  const world = await withRunners();
  await world.startRun('one.yaml');
  const retryAt = Date.now() + 3_600_000;
  await (await world.claim()).end({ kind: 'error', error: 'quota', reason: REASON, retryAt });

  const { runId } = await world.startRun('one.yaml');
  const { holds } = await world.untilRun(runId, (run) => run.holds.some(({ until: end }) => end));
  expect(holds).toMatchObject([{ kind: 'provider', until: retryAt }]);
  expect(await world.control.db.attempt.count({ where: { runId } })).toBe(0);

  await world.api.runs.resume.mutate({ runId });
  expect((await world.claim()).runId).toBe(runId);
});

test('a rate limit that one run has met slows all runs on the credential together', async () => {
  const world = await withRunners();
  await world.startRun('two.yaml');
  const first = await world.claim();
  await world.claim();
  await first.end({ kind: 'error', error: 'rate_limit', reason: REASON });

  await world.startRun('two.yaml');
  const unrelated = world.write('other.yaml', 'name: other\nsteps: [{ id: a, skill: git-diff }]');
  await world.startRun(unrelated);
  const queued = () => world.control.db.attempt.findMany({ where: { status: 'queued' } });
  await until(async () => (await queued()).some(({ skill }) => skill === 'git-diff'));
  expect((await queued()).map(({ skill }) => skill)).toEqual(['git-diff']);
});
