import { spawnRunner } from '../support/runner-process';
import { expect, expectSound, latch, story, test } from './fixtures';

test('the Runners page makes a token, shows a runner with its work, and drains and revokes it', async ({
  ownDashboard,
  page,
}) => {
  const never = latch();
  const { world, server } = await ownDashboard({
    stories: [story('A')],
    roles: { designer: () => never },
    env: { HARNESS_LOCAL_RUNNER: 'off' },
    config: { gates: { plan: false } },
  });
  await server.startRun();
  await page.goto(`${server.url}/runners`);
  await expect(page.getByText('No runner can take it').first()).toBeVisible();

  await page.getByLabel('Runner name').fill('build-1');
  await page.getByRole('button', { name: 'Make a token' }).click();
  const [, token] = /HARNESS_TOKEN=(\S+) harness runner/.exec(
    await page.getByLabel('Run this on the machine').inputValue(),
  );
  const row = page.getByRole('listitem').filter({ hasText: 'build-1' });
  await expect(row).toContainText('Not started yet');

  const runner = spawnRunner(world, server.url, 'build-1', { token, args: ['--labels', 'gpu'] });
  try {
    await expect(row).toContainText(/Online.*gpu.*4 slots/);
    await expect(row.getByRole('link', { name: /A · Design/ })).toBeVisible();
    await expectSound(page);
    await row.getByRole('button', { name: 'Drain' }).click();
    await expect(row).toContainText('Draining');
    await row.getByRole('button', { name: 'Revoke' }).click();
    await page.getByRole('dialog').getByRole('button', { name: 'Revoke' }).click();
    await expect(row).toHaveCount(0);
    expect(await runner.ended).toBe(2);
    await expect(page.getByText('No runner can take it').first()).toBeVisible();
  } finally {
    await runner.stop();
  }
});
