import AxeBuilder from '@axe-core/playwright';
import { expect, test as base } from '@playwright/test';
import { createWorld } from '../support/world';

export { PROSE, latch, story, until } from '../support/world';
export { expect };

/**
 * The browser itself logs every answer that is no success, such as a refusal that the page then
 * explains.
 */
const REFUSAL = /^Failed to load resource: the server responded with a status of 4(00|03|04|09)/;

export const test = base.extend({
  /**
   * What the pages logged as errors, and the dialogs that they opened. A test that leaves any
   * fails.
   */
  faults: [
    async ({ context }, use) => {
      const faults = [];
      context.on(
        'console',
        (message) =>
          message.type() === 'error' &&
          !(REFUSAL.test(message.text()) && message.location().url.includes('/api/trpc/')) &&
          faults.push(`${message.text()} (${message.location().url})`),
      );
      context.on('weberror', (error) => faults.push(error.error().stack));
      context.on('dialog', (dialog) => {
        faults.push(`A native dialog: ${dialog.message()}`);
        return dialog.dismiss();
      });
      await use(faults);
      expect(faults).toEqual([]);
    },
    { auto: true },
  ],

  /** Makes a world, starts its server, and signs the page in. */
  dashboard: async ({ context, page }, use) => {
    const worlds = [];
    await use(async (options, serve = (world) => world.serve()) => {
      const world = await createWorld(options);
      worlds.push(world);
      const server = await serve(world);
      await page.goto(server.link);
      return { world, server };
    });
    await Promise.all(context.pages().map((each) => each.close()));
    await Promise.all(worlds.map((world) => world.destroy()));
  },
});

async function expectAccessible(page, within) {
  const { violations } = await new AxeBuilder({ page })
    .include(within)
    .setLegacyMode()
    .options({ resultTypes: ['violations'] })
    .analyze();
  const serious = violations.filter(({ impact }) => impact === 'serious' || impact === 'critical');
  expect(
    serious.flatMap(({ id, nodes }) =>
      nodes.map(({ html, failureSummary }) => `${id}: ${html}\n${failureSummary}`),
    ),
  ).toEqual([]);
}

/**
 * Once it has loaded, the page does not scroll sideways. In the full sweep, which `.ci/run` makes,
 * it also has no serious fault of accessibility.
 */
export async function expectSound(page, within = 'html') {
  await expect(page.locator('[aria-busy=true]')).toHaveCount(0);
  if (process.env.SWEEP === 'full') await expectAccessible(page, within);
  expect(
    await page.evaluate(() => document.documentElement.scrollWidth - innerWidth),
  ).toBeLessThanOrEqual(0);
}
