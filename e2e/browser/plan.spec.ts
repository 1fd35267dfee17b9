import { expect, expectSound, latch, openGate, story, test } from './fixtures';

const PRD =
  '# Notes\n\nPeople write **short** notes.\n\nThey can:\n- Find a note by any word.\n- Share a note <img src=x onerror=alert(1)> by link.\n';
const file = (name, text) => ({ name, mimeType: 'text/plain', buffer: Buffer.from(text) });
const shoot = (page, name) =>
  page.screenshot({ path: test.info().outputPath(`${name}.png`), fullPage: true });

test('a plan is edited beside its PRD, and the edits outlast a reload and a rejection', async ({
  dashboard,
  page,
}) => {
  const stories = [
    story('US-1', [], {
      citations: ['People write short notes.'],
      criteria: ['It saves.', 'It lists.'],
    }),
    story('US-2', ['US-1'], { citations: ['Find a note'] }),
  ];
  const { world, server } = await dashboard({
    roles: {
      'story-splitter': () => ({ status: 'PASS', stories, questions: ['Are notes private?'] }),
      designer: () => latch(),
    },
  });
  const { runId } = await server.startRun(world.write('../PRD.md', PRD));
  await page.goto(`${server.url}/runs/${runId}`);
  await openGate(page, 'Review the plan');
  await expect(page.getByText('1 passage has no story')).toBeVisible();
  await expect(page.getByRole('definition').filter({ hasText: 'Share a note' })).toBeVisible();
  await shoot(page, 'gate');
  await page.getByRole('link', { name: 'Edit the plan' }).click();
  const list = page.getByRole('region', { name: 'Stories' });
  const dialog = page.getByRole('dialog');
  const button = (name) => page.getByRole('button', { name, exact: true });
  const choose = async (id, action) => {
    await button(`More for ${id}`).click();
    return page.getByRole('menuitem', { name: action }).click();
  };
  const saved = async () =>
    (await server.api.plan.get.query({ runId })).stories.map(({ id, priority, dependsOn }) =>
      `${id} ${priority} ${dependsOn}`.trim(),
    );

  await expect(page.getByRole('listitem').filter({ hasText: 'No story covers this' })).toHaveText(
    /Share a note <img/,
  );
  await shoot(page, 'plan');
  await button('Add a story for this passage').click();
  await dialog.getByLabel('Title').fill('Share');
  await dialog.getByLabel('Preserves behaviour').check();
  await shoot(page, 'story');
  await button('Save').click();
  await expect(page.getByText('Every passage has a story')).toBeVisible();

  await choose('US-1', 'Split');
  await dialog.getByLabel('Title of the new story').fill('List');
  await dialog.getByLabel('It lists.').check();
  await button('Split').click();
  await expect(page.getByText('US-1 → US-4 → US-2')).toBeVisible();
  await choose('US-1', 'Merge');
  await button('Merge').click();
  await expect(list.getByText('Module US-1 + List')).toBeVisible();
  await choose('US-2', 'Remove');
  await expect(list.getByText('Module US-2')).toBeHidden();
  await button('Undo').click();
  await list.getByLabel('Priority of US-2').selectOption('P0');
  await expect.poll(saved).toEqual(['US-1 P1', 'US-2 P0 US-1', 'US-3 P1']);
  await expectSound(page);

  await list.getByRole('radio', { name: 'Graph' }).click();
  const draw = (from, to) =>
    page
      .locator(`[data-nodeid="${from}"].source`)
      .dragTo(page.locator(`[data-nodeid="${to}"].target`));
  await draw('US-2', 'US-1');
  await expect(page.getByText('The dependencies form a cycle')).toBeVisible();
  await draw('US-2', 'US-3');
  await expect(page.getByText('US-1 → US-2 → US-3')).toBeVisible();
  await shoot(page, 'graph');

  await page.reload();
  await expect(list.getByText('Preserves behaviour')).toBeVisible();
  await page.getByLabel('Are notes private?').fill('Yes, always.');
  await button('Send answers').click();
  await expect
    .poll(() => world.calls({ skill: 'story-splitter' })[1]?.prompt)
    .toContain('Yes, always.');
  await button('Approve').click();
  await expect(page.getByText('In force')).toBeVisible();
  expect(await saved()).toEqual(['US-1 P1', 'US-2 P0 US-1', 'US-3 P1 US-2']);
});

test('a list is recognised, revised in mid-run, and traced to its commits', async ({
  dashboard,
  page,
}) => {
  const held = latch();
  const roles = {
    coder: async (call) => {
      if (call.id === 'B') await held;
      return call.honest();
    },
  };
  const { world, server } = await dashboard({
    stories: ['A', 'B', 'A-r2'].map((id) => story(id)),
    roles,
    config: { gates: { plan: false, delivery: false } },
  });
  const { id: projectId } = await server.api.projects.add.mutate({
    source: 'existing',
    location: world.repo,
  });
  const backlog = (...rows) =>
    file('backlog.csv', ['id;title;acceptance criteria;depends on', ...rows].join('\r\n'));
  await page.goto(`${server.url}/projects/${projectId}`);
  await page
    .getByLabel('Upload a PRD')
    .setInputFiles([
      backlog('A;Write;It saves;', 'B;Find;It finds;', 'C;Print;It prints;B'),
      file('tone.md', 'Be brief.'),
    ]);
  await expect(page.getByText('3 stories recognised')).toBeVisible();
  await shoot(page, 'upload');
  await page.getByRole('button', { name: 'Start run' }).click();
  await page.getByRole('link', { name: 'Plan', exact: true }).first().click();
  await expect(page.getByText('Landed', { exact: true })).toBeVisible({ timeout: 200_000 });

  await page.getByRole('button', { name: 'Revise the PRD' }).click();
  await page
    .getByLabel('Upload a PRD')
    .setInputFiles(backlog('A;Write;It saves twice;', 'B;Find;It finds;'));
  await page.getByRole('button', { name: 'Propose a change' }).click();
  const change = page.getByRole('region', { name: 'Proposed change of plan' });
  await expect(change).toContainText('1 added, 0 changed, 1 dropped, 2 untouched');
  await expect(change.getByRole('listitem')).toHaveText([/A-r2.*Added/, /C.*Dropped/]);
  await expectSound(page);
  await shoot(page, 'revision');
  await page.getByRole('button', { name: 'Approve' }).click();
  await expect(page.getByText('In force')).toBeVisible();
  held.open();

  const runId = page.url().split('/').at(-2);
  const run = await server.untilRun(runId, ({ status }) => status === 'done');
  await page.goto(`${server.url}/runs/${runId}?view=trace`);
  await expect(page.getByRole('listitem').filter({ hasText: 'It finds' })).toContainText(
    new RegExp(`B: Find.*${run.stories[1].commit.slice(0, 7)}.*Its test passes`),
  );
  await expectSound(page);
  await shoot(page, 'trace');
  const download = page.waitForEvent('download');
  await page.getByRole('link', { name: 'Export' }).click();
  expect(await (await download).failure()).toBeNull();
});
