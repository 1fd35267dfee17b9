import { PROSE, expect, openGate, story, test } from './fixtures';

test('a project is made from a git URL, and from nothing with an uploaded AGENTS.md', async ({
  page,
  dashboard,
}) => {
  const { world, server } = await dashboard({ stories: [story('A')] });
  const create = async (source, fill) => {
    await page.goto(`${server.url}/projects/new`);
    await page.getByText(source, { exact: true }).click();
    await fill();
    await page.getByRole('button', { name: 'Create project' }).click();
    await expect(page.getByRole('button', { name: 'Start run' })).toBeVisible();
  };

  await create('Empty repository', async () => {
    await page.getByLabel('New folder (optional)').fill(`${world.root}/fresh`);
    await page.getByLabel('Name', { exact: true }).fill('Fresh');
    await page
      .getByLabel('AGENTS.md (optional)')
      .setInputFiles(world.write('../AGENTS.md', 'Use tabs.\n'));
  });
  expect(world.git('-C', `${world.root}/fresh`, 'show', 'main:AGENTS.md')).toBe('Use tabs.');

  await create('Git URL', () => page.getByLabel('Repository URL').fill(`file://${world.repo}`));
  await page.getByLabel('Or paste it').fill(PROSE);
  await page.getByRole('button', { name: 'Start run' }).click();
  await expect(await openGate(page, 'Review the plan')).toContainText('Module A');
});
