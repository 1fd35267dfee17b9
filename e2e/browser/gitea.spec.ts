import { startGitea } from '../support/gitea';
import { hostOnGitea } from '../support/gitea-project';
import { expect, openGate, story, test } from './fixtures';

const WHOLE_RUN = { timeout: 180_000 };

let gitea;
test.beforeAll(async () => void (gitea = await startGitea()));
test.afterAll(() => gitea?.stop());

test('with main protected, three stories become a stack, mend a line comment, and are merged @gitea', async ({
  page,
  ownDashboard,
}) => {
  const { world, server } = await ownDashboard({
    stories: [story('A'), story('B', ['A']), story('C', ['B'])],
    env: { HARNESS_GITEA_URL: gitea.address },
    config: { pull_requests: 'stack', gates: { plan: false } },
  });
  const { projectId, location, lead, merge, shows, filesOnMain } = await hostOnGitea(
    gitea,
    'shop',
    { git: world.git, api: server.api },
  );
  world.git('commit', '--quiet', '--allow-empty', '--message=Around the review');
  expect(() => world.git('push', location, 'main')).toThrow('protected branch');
  async function deliver() {
    await openGate(page, 'Review the delivery', WHOLE_RUN);
    await expect(page.getByLabel('How to deliver')).toHaveValue('pull_request');
    await page.getByRole('button', { name: /^Approve/ }).click();
    await expect(page.getByText('Delivered as a pull request.')).toBeVisible(WHOLE_RUN);
  }

  await page.goto(`${server.url}/projects/${projectId}`);
  await page.getByLabel('Upload a PRD').setInputFiles(world.storyList);
  await page.getByRole('button', { name: 'Start run' }).click();
  await deliver();
  const [{ id: runId }] = await server.api.runs.list.query({ projectId });
  const { branch } = await server.api.runs.get.query({ runId });
  await shows(1, 'main', 2);
  await shows(2, `${branch}-1`, 2);
  await shows(3, `${branch}-2`, 2);

  const comments = [{ path: 'src/B.js', new_position: 1, body: 'Name it better' }];
  await lead('POST', 'pulls/2/reviews', { event: 'COMMENT', comments });
  await page.getByRole('button', { name: 'Follow up' }).click();
  await page.getByRole('checkbox', { name: '#2 src/B.js: Name it better' }).check();
  await page.getByRole('dialog').getByRole('button', { name: 'Start run' }).click();
  await expect(page).not.toHaveURL(new RegExp(runId));
  await deliver();
  const { id: mending, prompt } = world.calls({ skill: 'coder' }).at(-1);
  expect(prompt).toContain('Name it better');
  await shows(2, `${branch}-1`, 4);
  await shows(3, `${branch}-2`, 2);

  // Opening the run's page has the server look at its stack at once.
  const lookAtRun = () => page.goto(`${server.url}/runs/${runId}`);
  await merge(1);
  await lookAtRun();
  await shows(2, 'main', 4);
  await merge(2);
  await lookAtRun();
  await shows(3, 'main', 2);
  await merge(3);
  await lookAtRun();
  await expect(page.getByText('Its pull request was merged.')).toBeVisible();
  expect(await filesOnMain()).toEqual(['A.js', 'B.js', 'C.js', `${mending}.js`, 'sum.js']);
});
