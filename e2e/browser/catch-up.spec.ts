import { expect, expectSound, latch, story, test } from './fixtures';

const NO_PLAN_GATE = { gates: { plan: false } };
const DAY_MS = 24 * 3_600_000;

test('the morning after, Home, the run and the story say what happened', async ({
  page,
  dashboard,
}) => {
  const why = 'The id is cut off.';
  const { server } = await dashboard({
    stories: [story('A'), story('B', ['A']), story('C', ['B']), story('D', ['C'])],
    config: NO_PLAN_GATE,
    roles: {
      coder: (call) => (call.id === 'A' ? call.honest() : call.gone),
      validator: (call) =>
        call.round === 1 ? { status: 'FAIL', notes: `${why} Only half is shown.` } : call.honest(),
    },
  });
  const { runId } = await server.startRun();
  await server.untilRun(runId, ({ stories }) => stories[0]?.status === 'done');
  await server.api.steering.skip.mutate({ runId, path: 'stories/D' });
  await server.api.steering.cancel.mutate({ runId });
  await server.untilRun(runId, ({ status }) => status === 'cancelled');
  await page.clock.setFixedTime(Date.now() + DAY_MS);
  const recap = page.getByRole('region', { name: 'Recent runs' });

  await test.step('Home', async () => {
    await page.goto(server.url);
    await expect(recap).toContainText('1 of 4 done1 skipped2 cancelled');
    await expect(recap).toContainText(`LandedAModule AWent wrongAValidate failed: ${why}Mended`);
    await expectSound(page);
  });

  await test.step('the run, which shows no empty figure and can be renamed', async () => {
    await recap.getByRole('link', { name: 'Example' }).click();
    await expect(page.getByRole('list', { name: 'What went wrong' })).toContainText(why);
    await expect(page.getByRole('list', { name: 'Cancelled' }).getByRole('link')).toHaveCount(2);
    await expect(page.getByRole('list', { name: 'Skipped' })).toContainText('Module D');
    await expect(page.getByRole('list', { name: 'Figures' })).not.toContainText(/token|\$|agent/);
    await expect(page.getByText('Build a PRD · started by')).toBeVisible();
    await page.getByRole('button', { name: 'Rename the run' }).click();
    await page.getByLabel('Title').fill('Four modules');
    await page.keyboard.press('Enter');
    await expect(page.getByRole('heading', { level: 1 })).toHaveText('Four modules');
  });

  await test.step("yesterday's times have their date", async () => {
    await page.getByRole('tab', { name: 'Activity' }).click();
    const time = page.getByRole('tabpanel').locator('time').last();
    await expect(time).toHaveText(/^[A-Z][a-z]{2} \d+, \d\d:\d\d:\d\d$/);
  });

  await test.step('the graph opens whole on a phone', async () => {
    await page.setViewportSize({ width: 390, height: 844 });
    await page.goto(`${server.url}/runs/${runId}?view=graph`);
    await page.getByText('Critical path').scrollIntoViewIfNeeded();
    for (const id of 'ABCD') {
      await expect(page.getByTitle(new RegExp(`^Module ${id}`))).toBeInViewport({ ratio: 0.99 });
    }
  });

  await test.step('the story begins with its outcome', async () => {
    await page.getByTitle('Module A').click();
    const outcome = page.getByRole('region', { name: 'Outcome' });
    await expect(outcome).toContainText(/Landed as [0-9a-f]{7} after 2 rounds0 of 1 criteria/);
    await expect(outcome.getByRole('button')).toHaveText(`Round 1 failed at Validate${why}`);
    await expectSound(page);
  });
});

for (const [place, address] of [
  ["the run's page", ''],
  ["the step's page", '/steps/stories/A/code'],
]) {
  test(`a search on ${place} follows a live log, and outlasts its step`, async ({
    page,
    dashboard,
  }) => {
    const coding = latch();
    const released = latch();
    async function coder(call) {
      coding.open(call);
      await released;
      return call.honest();
    }
    const { server } = await dashboard({
      stories: [story('A')],
      config: NO_PLAN_GATE,
      roles: { coder },
    });
    const { runId } = await server.startRun();
    const { print } = await coding;
    print('one pear\n');
    await page.goto(`${server.url}/runs/${runId}${address}`);
    await expect(page.getByRole('log')).toContainText('one pear');
    await page.getByLabel('Search the log').fill('pear');
    await expect(page.getByText('1 of 1', { exact: true })).toBeVisible();
    print('another pear\n');
    await expect(page.getByText('1 of 2', { exact: true })).toBeVisible();

    released.open();
    await expect(page).toHaveTitle(/^\(1\)/);
    await expect(page.getByRole('main').getByText('Running', { exact: true })).toHaveCount(0);
    await expect(page.getByLabel('Search the log')).toHaveValue('pear');
    await expect(page.getByText('1 of 2', { exact: true })).toBeVisible();
  });
}
