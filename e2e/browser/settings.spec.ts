import fs from 'node:fs';
import path from 'node:path';
import { expect, expectSound, story, test } from './fixtures';

test('settings are tried and saved, and a project is archived and deleted', async ({
  page,
  context,
  ownDashboard,
}) => {
  const { world, server } = await ownDashboard({
    stories: [story('A')],
    config: { checks: {} },
    roles: { 'agent-test': () => ({ status: 'PASS' }) },
  });
  const { id: projectId } = await server.api.projects.add.mutate({
    source: 'existing',
    location: world.repo,
    name: 'Notes',
  });
  const section = (name) => page.getByRole('region', { name, exact: true });
  const dialog = page.getByRole('dialog');
  const save = (name) =>
    Promise.all([
      page.waitForResponse('**/projects.update'),
      section(name).getByRole('button', { name: 'Save' }).click(),
    ]);

  await test.step('a run without checks starts only on an explicit word', async () => {
    await page.goto(`${server.url}/projects/${projectId}`);
    await page.getByLabel('Upload a PRD').setInputFiles(world.storyList);
    await page.getByRole('button', { name: 'Start run' }).click();
    await expect(page.getByText('This project has no checks')).toBeVisible();
    expect(await server.api.runs.list.query({})).toEqual([]);
    await page.getByRole('button', { name: 'Start without checks' }).click();
    await expect(page.getByRole('link', { name: 'Review the plan' })).toBeVisible();
  });

  await test.step('checks and an agent are tried before they are saved, and leave no run or branch', async () => {
    const branches = world.git('branch');
    await page.goto(`${server.url}/projects/${projectId}/settings`);
    await page.getByRole('button', { name: 'Add a check' }).click();
    await page.getByLabel('Name of check 1').fill('test');
    for (const [command, verdict] of [
      ['echo no such table; exit 1', /These checks failed: test[^]*no such table/],
      ['node run-tests.js', 'Every check passed.'],
    ]) {
      await page.getByLabel('Command of check 1').fill(command);
      await page.getByRole('button', { name: 'Try them now' }).click();
      await expect(dialog).toContainText(verdict);
      await dialog.getByRole('button', { name: 'Close' }).click();
      await expect(dialog).toBeHidden();
    }
    await page.getByLabel('Model for Coder').fill('opus');
    await page.getByRole('button', { name: 'Test the Coder' }).click();
    await expect(dialog).toContainText('The agent answered.');
    await dialog.getByRole('button', { name: 'Close' }).click();
    await expect(dialog).toBeHidden();
    expect(world.calls({ skill: 'agent-test' })).toHaveLength(1);
    expect(await server.api.runs.list.query({})).toHaveLength(1);
    expect(world.git('branch')).toBe(branches);
    await expectSound(page);
  });

  await test.step("saving one section keeps the others' settings", async () => {
    await page.getByRole('switch', { name: 'Review each design' }).click();
    await page.getByLabel('Agents at once').fill('2');
    await page.getByLabel('Deliver by').selectOption('Moving main');
    await page.getByLabel('Never run').fill('curl\n\n psql ');
    await page.getByRole('switch', { name: 'Wait for the answer' }).click();
    await page.getByRole('button', { name: 'Add a rule' }).click();
    await section('Rules').getByLabel('Name').fill('layers');
    await section('Rules').getByLabel('Command').fill('node ./layering.mjs src');
    for (const name of [
      'Repository',
      'Commands',
      'Agents and models',
      'Gates',
      'Permissions',
      'Rules',
      'Pace',
    ]) {
      await save(name);
    }
    const { settings } = await server.api.projects.setup.query({ projectId });
    expect(settings).toMatchObject({
      checks: { test: 'node run-tests.js' },
      roles: { coder: { model: 'opus' } },
      gates: { design: true },
      slots: 2,
      max_rounds: 3,
    });
    expect(settings).toMatchObject({
      delivery: 'base_branch',
      permissions: { deny: ['curl', 'psql'], on_ask: 'wait' },
      rules: [{ name: 'layers', when: 'after_step' }],
    });
  });

  await test.step('an archived project asks for nothing and starts nothing', async () => {
    await expect(page).toHaveTitle(/^\(1\) /);
    await page.getByRole('button', { name: 'Archive', exact: true }).click();
    await expect(page).toHaveTitle('Settings · Story Harness');
    await expect(server.startRun()).rejects.toThrow('Notes is archived');
    await page.getByRole('button', { name: 'Restore' }).click();
    await expect(page).toHaveTitle(/^\(1\) /);
  });

  await test.step("deleting takes the harness's files and leaves the repository", async () => {
    const kept = (folder) =>
      fs
        .readdirSync(path.join(world.env.HARNESS_HOME, folder), {
          recursive: true,
          withFileTypes: true,
        })
        .filter((entry) => entry.isFile());
    const folders = ['artifacts', 'logs', 'repositories', 'runner/workspaces'];
    for (const folder of folders) expect(kept(folder)).not.toEqual([]);
    await page.getByRole('button', { name: 'Delete', exact: true }).click();
    await expect(dialog.getByRole('button', { name: 'Delete for good' })).toBeDisabled();
    await dialog.getByRole('textbox').fill('Notes');
    await dialog.getByRole('button', { name: 'Delete for good' }).click();
    await expect(page.getByText('From a PRD to checked code')).toBeVisible();
    expect(folders.flatMap(kept)).toEqual([]);
    expect(world.show('main', 'README.md')).toBe('# Example');
    await page.goto(`${server.url}/projects/${projectId}`);
    await expect(page.getByRole('main').getByRole('alert')).toBeVisible();
  });

  await test.step('the theme and the language are kept, and a spent link is explained', async () => {
    await page.getByRole('button', { name: 'Theme' }).click();
    await page.getByRole('menuitemradio', { name: 'Dark' }).click();
    await page.getByRole('button', { name: 'Language' }).click();
    await page.getByRole('menuitemradio', { name: '中文' }).click();
    await expect(page.getByRole('link', { name: '首页', exact: true })).toBeVisible();
    await context.clearCookies({ name: /session/ });
    await page.goto(server.link);
    await expect(page.getByText('该链接已被使用或已过期。')).toBeVisible();
    await expect(page.locator('body')).toHaveCSS('background-color', 'rgb(19, 20, 23)');
    await expectSound(page);
  });
});
