import { WITH_APP } from '../support/app';
import { expect, expectSound, openGate, story, test } from './fixtures';

test('the delivery gate opens the app on an origin of its own, WebSockets and all', async ({
  page,
  context,
  dashboard,
}) => {
  const { server } = await dashboard({ ...WITH_APP, stories: [story('A')] });
  const { runId } = await server.startRun();
  await server.untilRun(runId, ({ status }) => status === 'waiting');
  await page.goto(`${server.url}/runs/${runId}`);
  await openGate(page, 'Review the delivery');
  await expect(page.getByLabel('How to deliver')).toBeVisible();
  await page.screenshot({ path: test.info().outputPath('gate.png') });

  const opened = context.waitForEvent('page');
  await page.getByRole('link', { name: 'Open the app' }).click();
  const app = await opened;
  await expect(app.getByRole('heading', { name: 'Seeded: A.js sum.js' })).toBeVisible();
  expect(new URL(app.url()).hostname).toMatch(/^app-\w+\.localhost$/);
  const greeting = await app.evaluate(
    () => new Promise((resolve) => (new WebSocket('/').onmessage = ({ data }) => resolve(data))),
  );
  expect(greeting).toBe('hello');
});

test("a story's page opens its app, once the login has been shown", async ({
  page,
  context,
  dashboard,
}) => {
  const preview_login = { user: 'demo@example.com', password: 'demo' };
  const config = { ...WITH_APP.config, preview_login };
  const { server } = await dashboard({
    ...WITH_APP,
    config,
    stories: [story('A'), story('B', ['A'])],
  });
  const { runId } = await server.startRun();
  await server.untilRun(runId, ({ status }) => status === 'waiting');
  await page.goto(`${server.url}/runs/${runId}/steps/stories/A`);

  const opened = context.waitForEvent('page');
  await page.getByRole('link', { name: 'Open the app' }).click();
  const app = await opened;
  await expect(app.getByText('Sign in as demo@example.com')).toBeVisible();
  await expect(app.getByText('is running')).toBeVisible();
  await app.screenshot({ path: test.info().outputPath('login.png') });
  await expectSound(app);
  await app.getByRole('button', { name: 'Go to the app' }).click();
  await expect(app.getByRole('heading', { name: 'Seeded: A.js sum.js' })).toBeVisible();
});
