import { PROSE, expect, expectSound, story, test } from './fixtures';

test('a run is started on another branch, says when that is gone, and is pointed at a third', async ({
  page,
  dashboard,
}) => {
  const { world, server } = await dashboard({ stories: [story('A')] });
  const { id } = await server.api.projects.add.mutate({ source: 'existing', location: world.repo });
  world.git('branch', 'release');

  await page.goto(`${server.url}/projects/${id}`);
  await page.getByLabel('Or paste it').fill(PROSE);
  await page.getByLabel('Base branch').selectOption('release');
  await page.screenshot({ path: test.info().outputPath('start.png') });
  await page.getByRole('button', { name: 'Start run' }).click();
  await expect(page.getByRole('link', { name: 'Review the plan' })).toBeVisible();
  await expect(page.getByText('→ release')).toBeVisible();

  world.git('branch', '-m', 'release', 'next');
  await page.reload();
  await expect(page.getByText('release is gone')).toBeVisible();
  await page.getByRole('button', { name: 'More actions' }).click();
  await page.getByRole('menuitem', { name: 'Change the base branch' }).click();
  const dialog = page.getByRole('dialog');
  await dialog.getByLabel('Base branch', { exact: true }).selectOption('next');
  await expectSound(page);
  await page.screenshot({ path: test.info().outputPath('change.png') });
  await dialog.getByRole('button', { name: 'Change the base branch' }).click();
  await expect(page.getByText('→ next')).toBeVisible();
  await expect(page.getByText('is gone')).toBeHidden();
});
