import { expect, test } from 'vitest';
import { scenario, story, until } from '../support/scenario';

test("a runner on the server's data folder is told to take its own, and then connects", async () => {
  const world = await scenario({ stories: [story('A')] });
  const { url } = await world.serve();
  // The server's own runner holds the folder for certain once it has done some work.
  await world.harness('setup');
  world.env.HARNESS_TOKEN = (await world.start('token', 'second').ended).stdout.trim();

  const refused = await world.start('runner', '--server', url).ended;
  expect(refused.stderr).toContain('HARNESS_HOME');

  world.env.HARNESS_HOME = `${world.root}/second`;
  const { said } = world.start('runner', '--server', url);
  expect(await until(() => said.stdout + said.stderr)).toContain(url);
});
