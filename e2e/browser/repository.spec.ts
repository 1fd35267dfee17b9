import { expect, expectSound, latch, openGate, story, test } from './fixtures';

test('a repository is set up, its old failures and missing keys are shown at the gate, and a command is corrected in mid-run', async ({
  page,
  dashboard,
}) => {
  const corrected = latch();
  const { world, server } = await dashboard({
    stories: [story('A', [], { description: 'Charge with STRIPE_SECRET_KEY.' })],
    config: {
      checks: { test: 'node --test' },
      services: { store: { start: 'true', stop: 'true' } },
    },
    files: {
      'test/old.test.js':
        "require('node:test')('exports <b>old</b> files', () => { throw new Error('red for months'); });\n",
    },
    roles: {
      coder: async ({ honest }) => {
        await corrected;
        return honest();
      },
    },
  });
  world.write(
    '.env',
    'MAIL_TOKEN=made-up-mail-token\nREGION=north\nDATABASE_URL=postgres://localhost/dev\n',
  );
  const { id } = await server.api.projects.add.mutate({ source: 'existing', location: world.repo });

  await page.goto(`${server.url}/projects/${id}/settings`);
  const environment = page.getByRole('region', { name: 'Environment' });
  await environment.getByRole('button', { name: 'Allow' }).click();
  await expect(environment).toContainText('as the owner allowed');
  await environment.getByLabel(/^Open ports/).fill('5432, 6379');
  await environment.getByRole('button', { name: 'Save ports' }).click();
  await expect(page.getByText('Saved.')).toBeVisible();
  await environment.getByRole('button', { name: "Import the repository's .env" }).click();
  await expect(environment).toContainText(/could change or empty.*DATABASE_URL/);
  await environment.screenshot({ path: test.info().outputPath('environment.png') });
  await expect(environment.getByRole('status')).toContainText(
    'Imported as secrets: MAIL_TOKEN\nImported: REGION',
  );

  const { runId } = await server.startRun();
  await page.goto(`${server.url}/runs/${runId}`);
  await openGate(page, 'Review the plan');
  await expect(page.getByText('1 test already fails on main')).toBeVisible();
  await expectSound(page);
  await page
    .getByLabel('STRIPE_SECRET_KEY')
    .getByLabel('STRIPE_SECRET_KEY')
    .fill('made-up-stripe-key');
  await page.keyboard.press('Enter');
  await expect(page.getByText('The work needs these keys')).toBeHidden();
  await page.getByRole('button', { name: /^Approve/ }).click();

  await page.getByRole('button', { name: 'Commands' }).click();
  await page.getByLabel('Command of check 1').fill('node --test test/');
  await page.getByRole('button', { name: 'Save and recheck' }).click();
  await expect(page.getByRole('dialog')).toBeHidden();
  corrected.open();
  const run = await server.untilRun(runId, ({ stories }) => stories[0].status === 'done');
  expect(run.settings.checks).toEqual({ test: 'node --test test/' });
  expect(world.calls({ skill: 'coder' })[0].env).toMatchObject({
    STRIPE_SECRET_KEY: 'made-up-stripe-key',
    REGION: 'north',
  });

  await page.goto(`${server.url}/runs/${runId}?view=tests`);
  await expect(page.getByRole('region', { name: 'On main, before this run' })).toContainText(
    'exports <b>old</b> files',
  );
  const { attempts } = await server.api.runs.step.query({ runId, path: 'stories/A' });
  await page.goto(
    `${server.url}/runs/${runId}/steps/stories/A?attempt=${attempts.find(({ skill }) => skill === 'checks').id}`,
  );
  await page.getByRole('tab', { name: 'Test results' }).click();
  await expect(
    page.getByRole('listitem').filter({ hasText: 'exports <b>old</b> files' }),
  ).toContainText('Already failing');
  await expectSound(page);
});
