import { expect, expectSound, openGate, story, test, until } from './fixtures';

test('a person sets a budget at the plan gate, then messages, pauses, takes over, skips and cancels', async ({
  dashboard,
  page,
}) => {
  const coder = ({ honest, gone }) => {
    honest();
    return gone.then(() => undefined);
  };
  const { world, server } = await dashboard({
    stories: [story('A'), story('B', ['A'])],
    config: { budget: { run_usd: 5 } },
    roles: { coder },
  });
  const { runId, projectId } = await server.startRun();
  const button = (name, scope = page) => scope.getByRole('button', { name, exact: true });
  const dialog = page.getByRole('dialog');
  async function choose(act) {
    await button('More actions').click();
    await page.getByRole('menuitem', { name: act }).click();
    await button(act, dialog).click();
    await expect(dialog).toBeHidden();
  }

  await page.goto(`${server.url}/runs/${runId}`);
  await openGate(page, 'Review the plan');
  await expect(page.getByText('Budget $5.00 and 60M tokens. Estimate: about $8.00')).toBeVisible();
  await expect(page.getByText('It is above the budget')).toBeVisible();
  await button('Change the budget').click();
  await dialog.getByLabel('Dollars for the run').fill('50');
  await page.screenshot({ path: test.info().outputPath('budget.png') });
  await button('Save', dialog).click();
  await expect(page.getByText('Budget $50.00')).toBeVisible();
  await page.getByRole('button', { name: /^Approve/ }).click();

  await until(() => world.calls({ skill: 'coder' }).length === 1);
  await button('Pause').click();
  await expect(page.getByText('Steps that had begun are finishing')).toBeVisible();
  await expectSound(page);
  await page.screenshot({ path: test.info().outputPath('paused.png') });
  await button('Resume').click();
  await expect(button('Pause')).toBeVisible();

  await page.locator(`a[href*="steps/stories/A"]`).first().click();
  await button('Message the agent').click();
  await page.getByLabel('Your message').fill('Use tabs');
  await button('Send to the agent').click();
  await until(() => world.calls({ skill: 'coder' })[1]?.prompt.includes('Use tabs'));

  await choose('Take it over by hand');
  await expect(page.getByText(/is working on it by hand, on harness\//)).toBeVisible();
  await expectSound(page);
  await page.screenshot({ path: test.info().outputPath('taken.png') });
  await button('Hand back').click();
  await server.untilRun(runId, ({ stories }) => stories[0].status === 'done');

  await button('Next story').click();
  await button('Stop').click();
  await expect(page.getByText('Stopped by Owner')).toBeVisible();
  await page.goto(`${server.url}/runs/${runId}`);
  await choose('Deliver what has landed');
  await until(() => world.show('main', 'src/A.js'));
  await page.locator(`a[href*="steps/stories/B"]`).first().click();
  await expect(page.getByRole('heading', { name: 'Module B' })).toBeVisible();
  await choose('Skip this story');
  await page.goto(`${server.url}/runs/${runId}`);
  await choose('Cancel the run');
  await expect(page.getByText('Cancelled by Owner').first()).toBeVisible();

  await page.goto(`${server.url}/projects/${projectId}/settings`);
  const section = page.getByRole('region', { name: 'Budgets and limits' });
  await section.getByLabel('Dollars for a story').fill('7');
  await button('Save', section).click();
  await expect
    .poll(async () => (await server.api.projects.setup.query({ projectId })).settings.budget)
    .toMatchObject({ run_usd: 5, story_usd: 7 });
  await section.screenshot({ path: test.info().outputPath('settings.png') });
});
