import { setTimeout as sleep } from 'node:timers/promises';
import { expect, test } from 'vitest';
import { processTree, processesOf } from '../support/processes';
import { seeded } from '../support/random';
import { scenario, story, until } from '../support/scenario';

const { STORIES, KILLS } =
  process.env.CHAOS === 'full' ? { STORIES: 30, KILLS: 200 } : { STORIES: 3, KILLS: 10 };
const SEED = Number(process.env.CHAOS_SEED ?? 1);
const ROLES = ['designer', 'design-reviewer', 'coder', 'validator'];
/**
 * The agents may run this far ahead of the kills, so the last few can fall on the final landings
 * and on delivery.
 */
const SLACK = 3;

const VICTIMS = {
  server: /bin\/harness\.js/,
  runner: /local-runner\.js/,
  agent: /^\S*node \S*agent-process/,
  check: /^node run-tests/,
  git: /^\S*git[ -]/,
};
/** Checks and git are short-lived and often missed, so they are drawn more often. */
const ODDS = Object.entries({ server: 1, runner: 1, agent: 4, check: 2, git: 8 }).flatMap(
  ([kind, weight]) => Array(weight).fill(kind),
);

async function killOne(random, child, kind) {
  await sleep(random.below(400));
  for (
    const deadline = Date.now() + 1000;
    Date.now() < deadline && child.exitCode === null && child.signalCode === null;
    await sleep(2)
  ) {
    const victim = random.pick(
      processTree(child.pid).filter(({ command }) => VICTIMS[kind].test(command)),
    );
    try {
      if (victim && process.kill(victim.pid, 'SIGKILL')) return kind;
    } catch {
      // It ended by itself first.
    }
  }
  return undefined;
}

test(
  `${STORIES} stories through ${KILLS} kills: each lands once, no passed step is repeated, and no process is left`,
  { timeout: 300_000 + KILLS * 15_000 },
  async () => {
    const random = seeded(SEED);
    const stories = [];
    while (stories.length < STORIES) {
      stories.push(
        story(
          `S${stories.length}`,
          stories
            .slice(-6)
            .filter(() => random.chance(0.25))
            .map(({ id }) => id),
        ),
      );
    }

    // The kills keep pace with the work, so that they are spread over all of it on a machine of any
    // speed.
    const kills = [];
    const begun = new Set();
    const killsDue = () => Math.ceil(((KILLS + SLACK) * begun.size) / (STORIES * ROLES.length));
    async function paced(call) {
      let isGone = false;
      void call.gone.then(() => (isGone = true));
      begun.add(`${call.skill} ${call.id}`);
      const result = call.honest();
      const due = killsDue() - SLACK;
      await until(() => isGone || kills.length >= due);
      return result;
    }
    const world = await scenario({
      stories,
      roles: Object.fromEntries(ROLES.map((role) => [role, paced])),
      config: { max_rounds: 20, breaker: { window: 2 } },
    });

    let command = world.start('run', world.storyList, '--yes', '--json');
    const blocked = [];
    while (command.child.exitCode !== 0) {
      if (command.child.exitCode !== null || command.child.signalCode !== null) {
        const { code, stderr } = await command.ended;
        if (code !== null) {
          expect(blocked.push(stderr.slice(-1500)), blocked.join('\n---\n')).toBeLessThan(
            2 + KILLS / 20,
          );
        }
        command = world.start('resume', '--yes', '--json');
      }
      // However short the run, it loses a runner and a server.
      const wanted = { 3: 'runner', 6: 'server' }[kills.length] ?? random.pick(ODDS);
      const kind =
        kills.length < killsDue() ? await killOne(random, command.child, wanted) : await sleep(20);
      if (kind && kills.push(kind) % 20 === 0) {
        console.log(
          `${kills.length} kills, ${begun.size} of ${STORIES * ROLES.length} agent steps begun`,
        );
      }
    }
    const summary = JSON.parse((await command.ended).stdout.trim().split('\n').at(-1));
    await until(() => processesOf(world).length === 0, 'every process to end');

    expect(kills.length).toBeGreaterThanOrEqual(KILLS);
    const landings = world
      .git('log', '--first-parent', '--format=%s', 'main')
      .split('\n')
      .filter((subject) => subject !== 'Start');
    expect(landings.sort()).toEqual(
      stories.map(({ id, title }) => `feat: [${id}] - ${title}`).sort(),
    );
    expect(world.git('status', '--porcelain')).toBe('');

    const { api } = await world.serve();
    const { attempts } = await api.runs.step.query({ runId: summary.run, path: 'stories' });
    // A landing is checked again when one ahead of it leaves the queue; it lands once, as seen
    // above.
    const passedBefore = (attempt, index) =>
      attempts
        .slice(0, index)
        .some(
          ({ path, round, outcome }) =>
            path === attempt.path && round === attempt.round && outcome.kind === 'passed',
        );
    expect(
      attempts.filter((attempt, index) => attempt.skill !== 'land' && passedBefore(attempt, index)),
    ).toEqual([]);

    const counts = Object.keys(VICTIMS).map(
      (kind) => `${kills.filter((each) => each === kind).length} ${kind}`,
    );
    const extraRounds = summary.stories.reduce((sum, { rounds }) => sum + rounds - 1, 0);
    console.log(
      `Seed ${SEED}. Killed: ${counts.join(', ')}. ${attempts.length} attempts, ${extraRounds} extra rounds, blocked ${blocked.length} times.\n${blocked.join('\n---\n')}`,
    );
  },
);
