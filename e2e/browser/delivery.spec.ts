import { expect, expectSound, openGate, story, test } from './fixtures';

const WHOLE_RUN = { timeout: 120_000 };

test('a lead drops a story at the gate, delivers the rest, and reverts that', async ({
  dashboard,
  page,
}) => {
  const { world, server } = await dashboard({
    stories: [story('A'), story('B')],
    config: { gates: { plan: false } },
    roles: { validator: ({ honest }) => ({ ...honest(), risks: ['It has no undo.'] }) },
  });
  const { runId } = await server.startRun();
  const runPage = `${server.url}/runs/${runId}`;
  async function takeOut(act, id) {
    await page.goto(`${runPage}/steps/stories/${id}`);
    await page.getByRole('button', { name: act, exact: true }).click();
    await page.getByRole('dialog').getByRole('button', { name: act }).click();
    await expect(page.getByRole('dialog')).toBeHidden(WHOLE_RUN);
  }

  await page.goto(runPage);
  await openGate(page, 'Review the delivery', WHOLE_RUN);
  await expect(page.getByText('A: It has no undo.')).toBeVisible(WHOLE_RUN);
  await expect(page.getByLabel('How to deliver')).toHaveValue('base_branch');
  await page.screenshot({ path: test.info().outputPath('gate.png') });
  await expectSound(page);

  await takeOut('Drop', 'B');
  await page.goto(runPage);
  await openGate(page, 'Review the delivery', WHOLE_RUN);
  await expect(page.getByRole('heading', { name: 'Left out' })).toBeVisible(WHOLE_RUN);
  await page.getByRole('button', { name: /^Approve/ }).click();
  await expect(page.getByText('Delivered. The code is on main.')).toBeVisible(WHOLE_RUN);
  expect(world.git('ls-files', 'src')).toBe('src/A.js\nsrc/sum.js');

  await takeOut('Revert', 'A');
  await expect(page.getByRole('heading', { name: 'revert: [A] - Module A' })).toBeVisible();
  await openGate(page, 'Review the delivery', WHOLE_RUN);
  await page.getByLabel('How to deliver').selectOption('branch', WHOLE_RUN);
  await expect(page.getByLabel('How to deliver')).toHaveValue('branch');
  await page.getByRole('button', { name: /^Approve/ }).click();
  await expect(page.getByText('Delivered. The code is on harness/')).toBeVisible(WHOLE_RUN);
});
