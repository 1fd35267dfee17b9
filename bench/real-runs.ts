import fs from 'node:fs';
import { setTimeout as sleep } from 'node:timers/promises';
import { createWorld, story } from '../e2e/support/world';
import { median, report } from './figures';
import { NINE, generated } from './graphs';
import { STAGES, oneAtATime, wholeStoriesInParallel } from './rivals';
import { equalStages, simulate } from './simulated';

export async function inWorld(options, work) {
  const world = await createWorld(options);
  try {
    return await work(world);
  } finally {
    await world.destroy();
  }
}

/** Agents that wait, write, and note when their process came and went. */
function timedRoles(seconds) {
  async function play(call) {
    call.startedAt = performance.now();
    void call.gone.then(() => (call.goneAt = performance.now()));
    await sleep(1000 * seconds(call.skill, call.id));
    return call.honest();
  }
  return Object.fromEntries(STAGES.map((skill) => [skill, play]));
}

async function finish(world) {
  const { code, stderr } = await world.run();
  if (code !== 0) throw new Error(stderr);
}

/** Seconds from the first agent's start until the command has delivered and exited. */
const wallClock = (stories, work) =>
  inWorld(
    { stories, roles: timedRoles(work.seconds), config: { slots: work.slots } },
    async (world) => {
      await finish(world);
      return (performance.now() - world.calls()[0].startedAt) / 1000;
    },
  );

/** Default settings, coding the longest stage, and a suite that takes as long. */
async function slowSuite() {
  const work = {
    slots: 4,
    checkSeconds: 12,
    seconds: (skill) => [4, 2, 12, 6][STAGES.indexOf(skill)],
  };
  const options = {
    stories: NINE,
    roles: timedRoles(work.seconds),
    config: { checks: { test: 'node --test' } },
    files: { 'test/slow.test.js': `setTimeout(() => {}, ${1000 * work.checkSeconds});\n` },
  };
  await inWorld(options, async (world) => {
    await finish(world);
    const wall = (performance.now() - world.calls()[0].startedAt) / 1000;
    const rival = wholeStoriesInParallel(NINE, work);
    report(
      'Nine stories, stages of 4, 2, 12 and 6 s, a suite of 12 s, over whole stories',
      rival / wall,
      {
        unit: '×',
        atLeast: 1.8,
        baseline: `${rival} s against ${wall.toFixed(1)} s`,
      },
    );
  });
}

export async function realRaces(graphs) {
  console.log('\nWall clock: the real server, runner, sandbox, git and database');
  await slowSuite();
  const work = equalStages(4);
  const wall = await wallClock(NINE, work);
  const serial = oneAtATime(NINE, work);
  const parallel = wholeStoriesInParallel(NINE, work);
  report('Nine stories, four stages of 4 s, over one story at a time', serial / wall, {
    unit: '×',
    atLeast: 3,
    baseline: `${serial} s against ${wall.toFixed(1)} s`,
  });
  report('The same, over whole stories in parallel', parallel / wall, {
    unit: '×',
    atLeast: 2,
    baseline: `${parallel} s`,
  });

  const longer = equalStages(10);
  const bySize = graphs.toSorted((a, b) => a.stories.length - b.stories.length);
  const sample = [0.1, 0.5, 0.9].map((share) => bySize[Math.floor(share * bySize.length)]);
  // One at a time: the simulated schedule has the machine to itself too.
  for (const { name, stories } of sample) {
    const real = await wallClock(stories, longer);
    const ideal = (await simulate(stories, longer)).wall;
    report(
      `${name}, ${stories.length} stories, stages of 10 s, beyond the simulated schedule`,
      100 * (real / ideal - 1),
      {
        unit: '%',
        atMost: 15,
        baseline: `${ideal} s against ${real.toFixed(1)} s`,
      },
    );
  }
}

/**
 * From a designer's exit to its reviewer's start, and from the reviewer's to the coder's, with one
 * slot.
 */
const handOvers = (files) =>
  inWorld(
    {
      stories: [...'ABCDEFGH'].map((id, index, ids) => story(id, ids.slice(0, index))),
      roles: timedRoles(() => 0),
      files,
      config: { lookahead: 0 },
    },
    async (world) => {
      await finish(world);
      const calls = world.calls();
      return calls.flatMap((call, index) =>
        ['design-reviewer', 'coder'].includes(call.skill)
          ? [{ wait: call.startedAt - calls[index - 1].goneAt, boot: call.bootMs }]
          : [],
      );
    },
  );

/**
 * An agent starts when its process does. The time that it then takes to load is its own, and stands
 * beside the figure.
 */
async function reportHandOvers(what, files, atMost) {
  const found = await handOvers(files);
  const baseline = `${Math.round(median(found.map(({ wait }) => wait)))} ms until Node has loaded the script`;
  report(what, median(found.map(({ wait, boot }) => wait - boot)), {
    unit: ' ms',
    atMost,
    baseline,
  });
}

export async function overhead() {
  console.log('\nOverhead');
  await reportHandOvers("One agent's exit to the next one's start, median", {}, 150);
  const many = Object.fromEntries(
    Array.from({ length: 50_000 }, (_, index) => [
      `lib/${index % 500}/${index}.txt`,
      String(index),
    ]),
  );
  await reportHandOvers('The same, in a repository of 50,000 files', many, 500);

  await inWorld(
    {
      stories: generated(30, 'setup'),
      config: { setup: 'mkdir -p node_modules && echo ran >> node_modules/setups' },
    },
    async (world) => {
      await finish(world);
      const logs = `${world.env.HARNESS_HOME}/logs`;
      const setups = fs
        .readdirSync(logs, { recursive: true })
        .filter(
          (log) =>
            log.endsWith('.jsonl') &&
            fs.readFileSync(`${logs}/${log}`, 'utf8').includes('"setup: '),
        ).length;
      const shelves = `${world.env.HARNESS_HOME}/runner/workspaces`;
      const workspaces = fs
        .readdirSync(shelves)
        .flatMap((poolName) => fs.readdirSync(`${shelves}/${poolName}`)).length;
      report('`setup` runs in a 30-story run', setups, {
        atMost: workspaces,
        baseline: `${workspaces} workspaces`,
      });
      report(
        'Agent calls beyond four for each story: waiting, approving, landing',
        world.calls().length - 4 * 30,
        { atMost: 0 },
      );
      report(
        'Prompt bytes for each landed story',
        world.calls().reduce((total, { prompt }) => total + Buffer.byteLength(prompt), 0) / 30,
      );
    },
  );
}
