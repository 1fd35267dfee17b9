import { expect, test } from 'vitest';
import { signEverything, subjectsOn } from '../support/repositories';
import { startRunner } from '../support/runners';
import { scenario, story } from '../support/scenario';

test('the server signs what a remote runner makes for delivery', async () => {
  const world = await scenario({
    stories: [story('A'), story('B', ['A'])],
    env: { HARNESS_LOCAL_RUNNER: 'off' },
  });
  signEverything(world);
  await startRunner(world, await world.serve(), 'far');

  expect(await world.run()).toMatchObject({ code: 0 });
  expect(subjectsOn(world, 'main')).toEqual([
    'feat: [B] - Module B',
    'feat: [A] - Module A',
    'Start',
  ]);
  expect(world.git('log', '-2', '--format=%G?', 'main')).toBe('G\nG');
});
