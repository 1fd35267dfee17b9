import { expect, test } from 'vitest';
import { cliDriver } from '../../server/runner/agents/cli';
import { verbatim } from '../../server/text/message';
import { reportOf, untilGate } from '../support/gates';
import { PROSE, inProcess, story } from '../support/in-process';
import { commitFiles, shellIn } from '../support/repositories';

const NO_PLAN_GATE = { gates: { plan: false } };

function signWith(world, key) {
  for (const [name, value] of Object.entries({
    'commit.gpgsign': 'true',
    'gpg.format': 'ssh',
    'user.signingKey': key,
  })) {
    world.git('config', name, value);
  }
}

test("commits are signed where the user's git signs, and say why, by which run and by which agent", async () => {
  const world = await inProcess({
    stories: [story('A', [], { title: 'Fix the sum.' })],
    config: { commit_subject: '{type}: {title} ({id})' },
  });
  shellIn(world.root, 'ssh-keygen -q -t ed25519 -N "" -f key; echo "* $(cat key.pub)" > signers');
  signWith(world, `${world.root}/key`);
  world.git('config', 'gpg.ssh.allowedSignersFile', `${world.root}/signers`);
  const { id } = await world.run();

  expect(world.git('log', '-1', '--format=%G?%n%B')).toBe(
    `G\nfix: fix the sum. (A)\n\nAdd A.\n\nHarness-Run: ${id}\nHarness-Agent: scripted\nHarness-Story: A`,
  );
});

test('a commit names the fallback agent that wrote it, and not the one whose quota was used up', async () => {
  const world = await inProcess({
    stories: [story('A')],
    config: { roles: { coder: { agent: 'first', fallback: 'scripted' } } },
  });
  world.write(
    '.harness/agents/first.yaml',
    JSON.stringify({ ...world.agent.definition, name: 'first' }),
  );
  const play = cliDriver.run.getMockImplementation();
  const usedUp = {
    kind: 'error',
    error: 'quota',
    reason: verbatim('Used up'),
    retryAt: Date.now() + 3_600_000,
  };
  cliDriver.run.mockImplementation((attempt, ...rest) =>
    attempt.job.agent.name === 'first' ? usedUp : play(attempt, ...rest),
  );

  expect(await world.run()).toMatchObject({ status: 'done' });
  expect(world.git('log', '-1', '--format=%(trailers:key=Harness-Agent,valueonly)', 'main')).toBe(
    'scripted',
  );
});

test('the gate says so when the commits could not be signed', async () => {
  const world = await inProcess({ stories: [story('A')], config: NO_PLAN_GATE });
  signWith(world, `${world.root}/no-such-key`);
  const { runId } = await world.startRun();
  await untilGate(world, runId);

  expect(await reportOf(world, runId)).toMatch(/could not be signed[^]*no-such-key/);
});

test('the splitter of a second PRD is told to go on from the last story that was delivered', async () => {
  const world = await inProcess({ stories: [story('A')] });
  commitFiles(world, { NEWS: 'news\n' }, 'feat: [US-009] - News');
  await untilGate(world, (await world.startRun(world.write('../PRD.md', PROSE))).runId);

  expect(world.calls({ skill: 'story-splitter' })[0].prompt).toContain('from US-010');
});
