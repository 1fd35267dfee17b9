import { expect, test } from 'vitest';
import { LEASE_MS } from '../../server/model/protocol/job';
import { inProcess } from '../support/in-process';

const NIGHT_MS = 8 * 3_600_000;
const ONE_STEP = {
  name: 'one',
  steps: [{ id: 'say', skill: 'shell', idempotent: true, params: { command: 'true' } }],
};

async function claimedStep() {
  const world = await inProcess({ runner: false });
  const { runId } = await world.startRun(world.write('../one.yaml', JSON.stringify(ONE_STEP)));
  const { runner } = world.runnerApi;

  async function claim() {
    const { attemptId, token } = await runner.claim.mutate();
    const report = { attemptId, token, offset: 0, lines: '' };
    return {
      beat: async () => (await runner.report.mutate([report]))[0],
      finish: (stdout) =>
        runner.finish.mutate({
          ...report,
          artifacts: [],
          outcome: { kind: 'passed', outputs: { stdout } },
        }),
    };
  }
  const first = await claim();
  await world.pass(1);
  return { world, runId, claim, first };
}

test('a result that comes after its lease ran out does not count', async () => {
  const { world, runId, claim, first } = await claimedStep();
  await world.pass(2 * LEASE_MS);
  const second = await claim();

  await first.finish('stale');
  await second.finish('fresh');

  expect((await world.finish(runId)).outputs.say.stdout).toBe('fresh');
});

test('a runner whose lease ran out is told to stop', async () => {
  const { world, first } = await claimedStep();
  await world.pass(2 * LEASE_MS);
  expect(await first.beat()).toBe('stop');
});

test('a heartbeat renews the lease', async () => {
  const { world, first } = await claimedStep();
  await world.pass(0.7 * LEASE_MS);
  await first.beat();
  await world.pass(0.7 * LEASE_MS);
  expect(await first.beat()).toBe('continue');
});

test('a lease outlasts a night in which the machine slept', async () => {
  const { world, first } = await claimedStep();
  await world.sleep(NIGHT_MS);
  expect(await first.beat()).toBe('continue');
});
