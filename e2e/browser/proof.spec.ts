import { CART, WHOLE, codes, validates } from '../support/cart';
import { expect, expectSound, test } from './fixtures';

test("each criterion's proof is shown, with its test one click away", async ({
  page,
  dashboard,
}, info) => {
  const tests = {
    adds: 'assert.equal(cart.total([5, 8, 4]), 17)',
    discounts: 'cart.total([1], 5)',
  };
  const { world } = await dashboard({
    stories: [CART],
    config: { checks: { test: 'node --test' } },
    roles: { coder: codes(WHOLE), validator: validates(tests) },
  });
  const { url, stories } = await world.run();
  expect(stories[0].criteria).toMatchObject([
    { proof: 'tested', test: { name: 'adds' } },
    { proof: 'judged' },
  ]);

  await page.goto(url);
  await expect(page.getByText('1 of 2 criteria tested, 1 judged').first()).toBeVisible();
  await page.screenshot({ path: info.outputPath('run.png') });

  for (const place of [`${url}?view=trace`, `${url}/steps/stories/cart`]) {
    await page.goto(place);
    await expect(page.getByText('judged', { exact: true })).toBeVisible();
    await expectSound(page);
    await page.screenshot({ path: info.outputPath('criteria.png') });
    await page.getByRole('button', { name: 'adds', exact: true }).click();
    await expect(page.getByRole('dialog')).toContainText(tests.adds);
  }
  await page.screenshot({ path: info.outputPath('source.png') });
});
