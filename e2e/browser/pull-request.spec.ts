import { FULL_NAME, GITHUB_SECRETS, startGitHub } from '../support/github-stand-in';
import { expect, expectSound, openGate, story, test } from './fixtures';

/** A dashboard whose project is on the stand-in for GitHub, with its token. */
async function dashboardOnGitHub(page, ownDashboard, config) {
  const github = await startGitHub((stop) => page.on('close', stop));
  const { world, server } = await ownDashboard({ stories: [story('A')], env: github.env, config });
  github.host(world);
  const { api, url } = server;
  const project = { source: 'existing', location: github.url };
  const { id: projectId } = await api.projects.add.mutate(project);
  const value = GITHUB_SECRETS.GITHUB_TOKEN;
  await api.variables.set.mutate({ projectId, name: 'GITHUB_TOKEN', value });
  return { github, world, url, projectId };
}

test('a review comment on the pull request is followed up from the run', async ({
  page,
  ownDashboard,
}) => {
  const config = { gates: { plan: false, delivery: false } };
  const { github, world, url, projectId } = await dashboardOnGitHub(page, ownDashboard, config);
  await page.goto(`${url}/projects/${projectId}`);
  await page.getByLabel('Upload a PRD').setInputFiles(world.storyList);
  await page.getByRole('button', { name: 'Start run' }).click();
  await expect(page.getByRole('link', { name: 'Open the pull request' })).toBeVisible();
  const first = page.url();

  github.reviewComments.push({
    id: 2,
    path: 'src/A.js',
    line: 1,
    diff_hunk: '@@',
    user: { login: 'reviewer' },
    body: 'Name it better',
  });
  github.checkRuns.push({
    id: 9,
    name: 'windows',
    conclusion: 'failure',
    output: { summary: 'Bad path' },
  });
  await page.getByRole('button', { name: 'Follow up' }).click();
  const dialog = page.getByRole('dialog');
  await expect(dialog.getByRole('checkbox')).toHaveCount(2);
  await expect(dialog.getByRole('button', { name: 'Start run' })).toBeDisabled();
  await dialog.getByRole('checkbox').first().check();
  await expectSound(page);
  await dialog.getByRole('button', { name: 'Start run' }).click();
  await expect(page).not.toHaveURL(first);
  await expect(page.getByText('Delivered as a pull request.')).toBeVisible();
  expect(world.calls({ skill: 'coder' }).map(({ id }) => id)).toEqual(['A', 'comment-2']);
  expect(github.pulls).toMatchObject([{ body: expect.stringContaining('Name it better') }]);
});

test("an issue's address starts a run, whose draft is shown and whose report is in the reader's language", async ({
  page,
  context,
  ownDashboard,
}) => {
  const config = { draft_pull_request: true, gates: { plan: false } };
  const { github, url, projectId } = await dashboardOnGitHub(page, ownDashboard, config);
  const address = `${github.address}/${FULL_NAME}/issues/4`;
  github.issues.push({
    number: 4,
    title: 'Carts',
    body: 'They vanish.',
    html_url: address,
    labels: [],
  });

  await page.goto(`${url}/projects/${projectId}`);
  await page.getByLabel('Or paste it').fill(address);
  await expect(page.getByText('Issue #4 will be the PRD')).toBeVisible();
  await page.screenshot({ path: test.info().outputPath('box.png') });
  await page.getByRole('button', { name: 'Start run' }).click();
  await expect(page.getByRole('link', { name: 'for issue #4' })).toHaveAttribute('href', address);
  await expect(page.getByText('is in a draft pull request')).toBeVisible();
  await page.screenshot({ path: test.info().outputPath('draft.png') });

  await openGate(page, 'Review the delivery');
  await expect(page.getByLabel('How to deliver')).toContainText('Update the pull request');
  await expect(page.getByRole('heading', { name: 'What was built' })).toBeVisible();
  await context.addCookies([{ name: 'harness-locale', value: 'zh', url }]);
  await page.reload();
  await expect(page.getByRole('heading', { name: '完成了什么' })).toBeVisible();
  await page.screenshot({ path: test.info().outputPath('report.png') });
});
