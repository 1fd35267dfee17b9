import { expect, expectSound, openGate, test } from './fixtures';

const NOTES = `name: notes
description: Drafts release notes.
trigger: [{ type: cron, schedule: "0 9 1 1 *", timezone: Asia/Shanghai, params: { version: nightly } }, { type: webhook, event: release.published, params: { version: next } }]
inputs:
  - { name: version, required: true }
  - { name: topics, type: "list[string]" }
  - { name: draft, type: bool, default: true }
steps:
  - { id: change, skill: git-diff }
  - { id: count, skill: shell, params: { command: ls | wc -l } }
  - { id: write, skill: summarize-change, depends_on: [change, count], params: { diff: "\${input.version} \${input.topics.length} \${input.draft}" }, human_review: true }
  - { id: show, skill: shell, depends_on: [write], params: { command: 'echo "Published: \${write.summary}"' } }
`;

test('a workflow is listed, started from its form, reviewed and read; a channel is added', async ({
  dashboard,
  page,
}, info) => {
  const { world, server } = await dashboard({
    files: {
      '.harness/tasks/notes.yaml': NOTES,
      '.harness/tasks/typo.yaml': 'name: typo\nsteps: [{ id: a, skill: shel }]\n',
    },
    roles: {
      'summarize-change': ({ prompt }) => ({
        status: 'PASS',
        summary: `Notes on ${/<diff>\n(.+)/.exec(prompt)[1]}`,
      }),
    },
  });
  const picture = (name) => page.screenshot({ path: info.outputPath(`${name}.png`) });
  const { id: projectId } = await server.api.projects.add.mutate({
    source: 'existing',
    location: world.repo,
  });
  await page.goto(`${server.url}/projects/${projectId}/workflows`);
  const row = page.getByRole('listitem', { name: 'notes', exact: true });
  await expect(row).toContainText('Next start');
  await expect(
    row.getByRole('group', { name: 'Steps of notes' }).getByRole('listitem'),
  ).toHaveCount(4);
  await expect(page.getByRole('listitem', { name: 'typo' })).toContainText(
    'typo.yaml:2: There is no skill "shel". Did you mean "shell"?',
  );
  await expect(page.getByText(`/api/hooks/${projectId}`)).toBeVisible();
  await expectSound(page);
  await picture('list');

  await row.getByRole('button', { name: 'Start notes' }).click();
  await page.getByLabel('version').fill('2.0');
  await page.getByLabel('topics').fill('speed\nsafety');
  await page.getByLabel('draft', { exact: true }).uncheck();
  await page.getByRole('button', { name: 'Start run' }).click();
  await openGate(page, /Review/);
  await expect(page.getByText('Notes on 2.0 2 false', { exact: true })).toBeVisible();
  await picture('gate');
  await page.getByRole('button', { name: /^Approve/ }).click();
  await expect(page.getByText('Published: Notes on 2.0 2 false', { exact: true })).toBeVisible();
  await expectSound(page);
  await picture('run');

  await page.goto(`${server.url}/projects/${projectId}/workflows`);
  await expect(
    row.getByRole('list', { name: 'Past runs' }).getByRole('img', { name: 'Done' }),
  ).toBeVisible();
  await page
    .getByRole('navigation', { name: 'Project', exact: true })
    .getByRole('link', { name: 'Settings' })
    .click();
  const section = page.getByRole('region', { name: 'Notifications', exact: true });
  await section.getByLabel('Webhook address').fill('http://127.0.0.1:9/never-called');
  await section.getByRole('button', { name: 'Add channel' }).click();
  await expect(section.getByRole('listitem')).toContainText('${NOTIFY_SLACK_URL}');
  await picture('settings');
  expect(await server.api.variables.list.query({ projectId })).toEqual([
    { name: 'NOTIFY_SLACK_URL', kind: 'private' },
  ]);
});
