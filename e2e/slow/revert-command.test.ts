import { expect, test } from 'vitest';
import { scenario, story } from '../support/scenario';

test('harness revert names the run that it started, and resuming that takes the story back', async () => {
  const world = await scenario({ stories: [story('A')] });
  const delivered = await world.run();
  const { code, run } = await world.harness('revert', delivered.run, 'A');
  expect([code, run === delivered.run]).toEqual([0, false]);

  expect(await world.harness('resume', run, '--yes')).toMatchObject({ code: 0, status: 'done' });
  expect(world.show('main', 'src/A.js')).toBeUndefined();
});
