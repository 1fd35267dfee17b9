import { startScriptedModel } from '../support/scripted-model';
import { PRICING, SHOP_FILES, SHOP_ROLES, SHOP_STORIES } from '../support/shop';
import { askingToRelease } from '../support/workflows';
import { PROSE, expect, expectSound, story, test } from './fixtures';

const SCREENS = { desk: { width: 1440, height: 900 }, phone: { width: 390, height: 844 } };
const BUTTONS = {
  en: { approve: 'Approve', answer: 'Answer', allow: 'Allow once', retry: 'Retry' },
  zh: { approve: '批准', answer: '回答', allow: '允许一次', retry: '重试' },
};

const shop = (dashboard, { gates, roles, ...config }) =>
  dashboard({
    stories: SHOP_STORIES,
    files: SHOP_FILES,
    roles: { ...SHOP_ROLES, ...roles },
    config: { gates, ...config },
  });

const waitsAt = (server, runId, path) =>
  server.untilRun(runId, ({ requests }) => requests.some((request) => request.path === path));

/** On each screen and in each language, the subject and its button show with no scrolling. */
async function expectFirstScreen(page, url, { subject, button }) {
  for (const [locale, buttons] of Object.entries(BUTTONS)) {
    await page
      .context()
      .addCookies([{ name: 'harness-locale', value: locale, url: new URL(url).origin }]);
    await page.goto(url);
    for (const [screen, size] of Object.entries(SCREENS)) {
      await page.setViewportSize(size);
      const main = page.getByRole('main');
      await expectSound(page);
      await expect(
        main.getByRole('button', { name: buttons[button], exact: true }),
      ).toBeInViewport();
      // A trial click fails where the bar of buttons covers the text.
      await expect(main.getByText(subject).first()).toBeInViewport();
      await main.getByText(subject).first().click({ trial: true });
      expect(await page.evaluate('scrollY')).toBe(0);
      const name = `${url.split('/').at(-1)}-${locale}-${screen}.png`;
      await page.screenshot({ path: test.info().outputPath(name) });
    }
  }
}

test('the first screen shows the plan, a design, a question and a block', async ({
  page,
  dashboard,
}) => {
  const questions = ['May a coupon be combined with a gift card, or is it one or the other?'];
  const { world, server } = await shop(dashboard, {
    gates: { design: true },
    max_rounds: 1,
    roles: {
      'story-splitter': ({ stories }) => ({ status: 'PASS', stories, questions }),
      designer: (call) =>
        call.id === 'US-3'
          ? {
              status: 'BLOCKED',
              blockers: ['Should a coupon lower the **tax** too? The PRD says both.'],
            }
          : call.honest(),
      validator: (call) => ({
        ...call.honest(),
        status: 'FAIL',
        notes: 'The invoice has no total.',
      }),
    },
  });
  const { runId } = await server.startRun(world.write('../PRD.md', PROSE));
  const decide = `${server.url}/runs/${runId}/decide`;
  async function approve(path) {
    const { requests } = await waitsAt(server, runId, path);
    const requestId = requests.find((request) => request.path === path).id;
    await server.api.runs.decide.mutate({ runId, requestId, decision: { kind: 'approved' } });
  }

  await waitsAt(server, runId, 'plan');
  await expectFirstScreen(page, `${decide}/plan`, {
    subject: SHOP_STORIES[3].title,
    button: 'approve',
  });
  await approve('plan');
  await approve('stories/US-4/review');
  await server.untilRun(runId, ({ stories }) => stories[3].status === 'blocked');
  await expectFirstScreen(page, `${decide}/stories/US-1/review`, {
    subject: 'Amounts are kept in minor units',
    button: 'approve',
  });
  await expectFirstScreen(page, `${decide}/stories/US-3/design`, {
    subject: 'Should a coupon lower the tax too?',
    button: 'answer',
  });
  await expectFirstScreen(page, `${decide}/stories/US-4/validate`, {
    subject: 'The invoice has no total.',
    button: 'retry',
  });
});

test('the first screen shows a command that an agent asks to run', async ({
  page,
  ownDashboard,
}) => {
  const model = await startScriptedModel(() => [['Bash', { command: 'true release now' }]]);
  const { world, server } = await ownDashboard(askingToRelease(model));
  const { runId } = await server.startRun(world.write('../PRD.md', PROSE), { workflow: 'ship' });
  await waitsAt(server, runId, 'ship');

  await expectFirstScreen(page, `${server.url}/runs/${runId}/decide/ship`, {
    subject: 'true release now',
    button: 'allow',
  });
  model.close();
});

test('a delivery is reviewed file by file, and one story at a time', async ({
  page,
  dashboard,
}) => {
  const { server } = await shop(dashboard, { gates: { plan: false } });
  const { runId } = await server.startRun();
  await waitsAt(server, runId, 'accept');
  const gate = `${server.url}/runs/${runId}/decide/accept`;
  const tree = page.getByRole('navigation', { name: 'Changed files' });
  const pricing = page.getByRole('group', { name: PRICING });
  const look = (name) => page.screenshot({ path: test.info().outputPath(`${name}.png`) });

  await test.step('the first screen says what would be delivered', async () => {
    await expectFirstScreen(page, gate, { subject: SHOP_STORIES[0].title, button: 'approve' });
    await page.context().clearCookies({ name: 'harness-locale' });
    await page.goto(`${gate}?review=changes`);
    await expectSound(page);
    await look('changes-phone');
    await page.setViewportSize(SCREENS.desk);
  });

  await test.step('the tree leads to a file that was not yet drawn, with its changed words marked', async () => {
    await expect(pricing).toHaveCount(0);
    await tree.getByRole('button', { name: /^rules\.js/ }).click();
    await expect(pricing.getByText('rule9(order)').first()).toBeInViewport();
    await expect(pricing.locator('mark').filter({ hasText: 'discount' })).toHaveCount(4);
    await expect(pricing.locator('mark').filter({ hasText: 'reduce' })).toHaveCount(0);
    await look('changes');
  });

  await test.step('context expands, and a comment on it is still there after a reload', async () => {
    await expect(pricing.getByText('rule1(order)')).toHaveCount(0);
    await pricing.getByRole('button', { name: 'Show 30 unchanged lines' }).click();
    await pricing.getByRole('button', { name: 'Comment on line 1', exact: true }).click();
    await page.getByLabel('Your comment').fill('This one too.');
    await page.getByRole('button', { name: 'Add comment' }).click();
    await expect(pricing.getByRole('article')).toBeVisible();
    await page.reload();
    await tree.getByRole('button', { name: /^rules\.js/ }).click();
    await expect(pricing.getByRole('article')).toContainText('This one too.');
    const [{ quote }] = await server.api.review.threads.query({ runId });
    expect(quote).toBe('exports.rule1 = function rule1(order) {');
  });

  await test.step('a split view has the old line beside the new', async () => {
    await page.getByRole('radio', { name: 'Split' }).click();
    await tree.getByRole('button', { name: /^rules\.js/ }).click();
    const boxOf = (name) => pricing.getByRole('button', { name, exact: true }).boundingBox();
    const removed = await boxOf('Comment on removed line 34');
    const added = await boxOf('Comment on line 34');
    expect(added.y).toBe(removed.y);
    expect(added.x).toBeGreaterThan(removed.x);
    await look('split');
  });

  await test.step('a viewed file closes, and stays marked', async () => {
    await pricing.getByLabel('Viewed').check();
    await page.reload();
    await expect(page.getByText('1 of 21 viewed')).toBeVisible();
    await tree.getByRole('button', { name: /^rules\.js.*viewed/ }).click();
    await expect(pricing.getByRole('button', { name: PRICING })).toHaveAttribute(
      'aria-expanded',
      'false',
    );
  });

  await test.step('one story shows its own changes alone', async () => {
    // This one never lands last, where the comment above would open its context.
    await page.getByLabel('Which story').selectOption({ label: `US-1 ${SHOP_STORIES[0].title}` });
    await expect(page.getByText('0 of 6 viewed')).toBeVisible();
    await expect(pricing.locator('mark').filter({ hasText: 'discount' })).toHaveCount(1);
    await expect(pricing).toContainText('rule9(order)');
    await expectSound(page);
    await look('story');
  });
});

test('a blocked delivery offers no note for an agent, and a double click retries it once', async ({
  page,
  dashboard,
}) => {
  const { world, server } = await dashboard({
    stories: [story('A')],
    config: { gates: { plan: false, delivery: false } },
  });
  world.write('src/A.js', '// mine\n');
  const { runId } = await server.startRun();
  await server.untilRun(runId, ({ status }) => status === 'blocked');

  await page.goto(`${server.url}/runs/${runId}/decide/deliver`);
  await expect(page.getByText('This needs a person.')).toBeVisible();
  await expect(page.getByLabel('A note for the agent')).toHaveCount(0);
  await page.screenshot({ path: test.info().outputPath('blocked.png') });
  await page.getByLabel('How to deliver').selectOption('branch');
  await expect(page.getByLabel('How to deliver')).toHaveValue('branch');
  await page.getByRole('button', { name: 'Retry' }).dblclick();

  await expect(page.getByText('Delivered. The code is on harness/')).toBeVisible();
  await expect(page.locator('[data-sonner-toast]')).toHaveCount(0);
});

test('a double click on Approve approves, and shows no error', async ({ page, dashboard }) => {
  const { server } = await dashboard({ stories: [story('A')] });
  const { runId } = await server.startRun();
  const decisions = [];
  page.on('request', (request) => request.url().includes('runs.decide') && decisions.push(request));

  await page.goto(`${server.url}/runs/${runId}/decide/plan`);
  await page.getByRole('button', { name: 'Approve', disabled: false }).dblclick();

  await expect(page.getByRole('link', { name: 'Review the delivery' })).toBeVisible();
  expect(decisions).toHaveLength(1);
});
