import { until } from '../e2e/support/world';
import { median, milliseconds, report, timesOf } from './figures';
import { independent } from './graphs';
import { inWorld } from './real-runs';

const firstPrompt = (count) =>
  inWorld(
    { stories: independent(count), config: { slots: 1 }, roles: { designer: ({ gone }) => gone } },
    async (world) => {
      world.start('run', world.storyList, '--yes');
      return Buffer.byteLength((await until(() => world.calls()[0])).prompt);
    },
  );

export async function scale() {
  console.log('\nScale');
  const few = await firstPrompt(9);
  const many = await firstPrompt(200);
  report("A story's prompt in a 200-story run, beyond a 9-story run's", 100 * (many / few - 1), {
    unit: '%',
    atMost: 10,
    baseline: `${few} bytes`,
  });
}

export async function commandLine() {
  console.log('\nThe command line');
  await inWorld({ stories: independent(20) }, async (world) => {
    const exit = (...args) => timesOf(7, () => world.start(...args).ended).then(median);
    report('`harness --help`', await exit('--help'), { unit: ' ms', atMost: 300 });
    report('`harness read`, 20 stories', await exit('read', world.storyList), {
      unit: ' ms',
      atMost: 300,
    });
    const ready = await milliseconds(async () =>
      (await fetch(`${(await world.serve()).url}/sign-in`)).text(),
    );
    report('`harness serve`, until its first page is served, on a new data folder', ready, {
      unit: ' ms',
      atMost: 2000,
    });
  });
}
