import { designText } from '../support/scripted-agent';
import { expect, expectSound, latch, story, test } from './fixtures';

const list = (...rows) => ['id,title,acceptance criteria,depends on', ...rows].join('\n');
const button = (page, name) => page.getByRole('button', { name, exact: true });
const shoot = (page, name) =>
  page.screenshot({ path: test.info().outputPath(`${name}.png`), fullPage: true });

test('two people write stories at once, and a conflict and a discard can both be taken back', async ({
  dashboard,
  page,
}) => {
  const { world, server } = await dashboard({});
  const { runId } = await server.startRun(world.write('../list.csv', list('S-1,Keep,30 days,')));
  const { api } = server;
  const titles = async () =>
    (await api.plan.get.query({ runId })).stories.map(({ id, title }) => `${id} ${title}`);
  async function editElsewhere(change) {
    const { version, stories } = await api.plan.get.query({ runId });
    await api.plan.edit.mutate({ runId, version, stories: change(stories) });
  }
  await page.goto(`${server.url}/runs/${runId}/plan`);
  const dialog = page.getByRole('dialog');

  await button(page, 'Add a story').click();
  await dialog.getByLabel('Title').fill('Mine');
  await page.keyboard.press('Escape');
  await editElsewhere((stories) => [...stories, story('S-2', [], { title: 'Theirs' })]);
  await expect(dialog).toContainText('Story S-3');
  await button(page, 'Save').click();
  await expect.poll(titles).toEqual(['S-1 Keep', 'S-2 Theirs', 'S-3 Mine']);

  await button(page, 'Edit S-1').click();
  await dialog.getByLabel('Criterion 1').fill('60 days');
  await editElsewhere((stories) => stories.with(0, { ...stories[0], criteria: ['45 days'] }));
  await expect(dialog.getByRole('alert')).toContainText('45 days');
  await shoot(page, 'rival');
  await button(page, 'Save mine over theirs').click();
  await expect(dialog).toBeHidden();

  const base64 = Buffer.from(list('S-1,Keep,7 years,')).toString('base64');
  await api.plan.revise.mutate({ runId, document: { name: 'list.csv', base64 } });
  const conflicts = page.getByRole('region', { name: 'Conflicts with edits' });
  await conflicts.getByText('The version that gave way').click();
  await expectSound(page);
  await shoot(page, 'conflict');
  await button(page, 'Use this version of S-1').click();
  await expect(conflicts).toBeHidden();
  expect((await api.plan.get.query({ runId })).stories[0].criteria).toEqual(['60 days']);

  await button(page, 'Discard changes').click();
  await button(dialog, 'Discard changes').click();
  await expect.poll(titles).toEqual(['S-1 Keep']);
  await button(page, 'Bring back discarded changes').click();
  await expect.poll(titles).toHaveLength(3);
});

test('a repeated passage is cited where it was chosen, and answers go back with feedback', async ({
  dashboard,
  page,
}) => {
  const prd =
    '## Users\n- Admins only.\n## Bills\n- Admins only.\n\nSee [this](https://example.com/?q=%D6%D0).';
  const { world, server } = await dashboard({
    roles: {
      'story-splitter': () => ({ status: 'PASS', stories: [story('A')], questions: ['Private?'] }),
    },
  });
  const { runId } = await server.startRun(world.write('../PRD.md', prd));
  await page.goto(`${server.url}/runs/${runId}/plan`);
  await page.getByRole('button', { name: /^Module A/ }).click();
  const repeated = page.getByRole('listitem').filter({ hasText: 'Admins only.' });
  await button(repeated.last(), 'Cite in A').click();
  await expect(repeated).toHaveText([/No story covers/, /^•Admins only\.A$/]);

  await page.getByLabel('Private?').fill('Always.');
  await button(page, 'Send back').click();
  await page.getByLabel('Feedback').fill('Add tags.');
  await button(page, 'Send feedback').click();
  await expect
    .poll(() => world.calls({ skill: 'story-splitter' })[1]?.prompt)
    .toMatch(/Add tags\.[^]*Always\./);
});

test('a comment keeps its words when its lines are extended', async ({ dashboard, page }) => {
  const { world, server } = await dashboard({
    stories: [story('A')],
    config: { gates: { plan: false } },
    roles: {
      coder(call) {
        const result = call.honest();
        call.write('src/A.js', `// A module\n${call.read('src/A.js')}`);
        return result;
      },
      validator: () => latch(),
    },
  });
  const { runId } = await server.startRun();
  await expect
    .poll(() => world.calls({ skill: 'validator' }), { timeout: 100_000 })
    .toHaveLength(1);
  await page.goto(`${server.url}/runs/${runId}/steps/stories/A`);
  await page.getByRole('tab', { name: 'Changes' }).click();
  const file = page.getByRole('group').filter({ hasText: 'A module' });
  await button(file, 'Comment on line 1').click();
  await file.getByLabel('Your comment').fill('Half a thought');
  await button(file, 'Comment on line 2').click({ modifiers: ['Shift'] });
  await expect(file.getByLabel('Your comment')).toHaveValue('Half a thought');
});

test("settings keep another admin's change and a cleared setup, and a broken project can be archived", async ({
  dashboard,
  page,
}) => {
  const { world, server } = await dashboard({ config: { setup: 'echo set up' } });
  const { api } = server;
  const { id: projectId } = await api.projects.add.mutate({
    source: 'existing',
    location: world.repo,
  });
  await page.goto(`${server.url}/projects/${projectId}/settings`);
  const commands = page.getByRole('region', { name: 'Commands', exact: true });
  await commands.getByLabel('Setup').fill('');
  await api.projects.update.mutate({ projectId, config: { preview: 'theirs' } });
  await button(commands, 'Save').click();
  await expect(page.getByText('Saved.')).toBeVisible();
  const { settings } = await api.projects.setup.query({ projectId });
  expect([settings.setup, settings.preview]).toEqual([undefined, 'theirs']);

  world.write('.harness/config.yaml', 'max_round: 2\n');
  await page.reload();
  await button(page, 'Archive').click();
  await expect(button(page, 'Restore')).toBeVisible();
});

test('a comment on words that stand twice says which of them it means', async ({
  dashboard,
  page,
}) => {
  const { world, server } = await dashboard({
    stories: [story('A')],
    config: { gates: { plan: false, design: true } },
    roles: {
      'design-reviewer'(call) {
        const result = call.honest();
        const twice = '## Users\n\nAdmins only.\n\n## Bills\n\nAdmins only.\n';
        call.output('design-v2.md', `${designText('A')}\n${twice}`);
        return result;
      },
    },
  });
  const { runId } = await server.startRun();
  await page.goto(`${server.url}/runs/${runId}`);
  await page.getByRole('link', { name: /Review the design/ }).click();
  const design = page.getByRole('region', { name: 'Review the design' });
  await design.getByRole('tabpanel').getByText('Admins only.').last().selectText();
  await button(design, 'Comment').click();
  await design.getByLabel('Your comment').fill('Owners too.');
  await button(design, 'Add comment').click();
  await expect(design.getByRole('article')).toContainText('Owners too.');
  const headingsAbove = () =>
    [...CSS.highlights.get('commented')].map(
      ({ startContainer }) => startContainer.parentElement.previousElementSibling.textContent,
    );
  await expect.poll(() => page.evaluate(headingsAbove)).toEqual(['Bills']);

  await button(design, 'Send back').click();
  await design.getByLabel('Feedback').fill('See the comment.');
  await button(design, 'Send feedback').click();
  await expect
    .poll(() => world.calls({ skill: 'design-reviewer' })[1]?.prompt)
    .toContain('design-v2.md › Bills');
});
