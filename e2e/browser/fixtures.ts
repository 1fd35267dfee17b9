import AxeBuilder from '@axe-core/playwright';
import { expect, test as base } from '@playwright/test';
import getPort, { portNumbers } from 'get-port';
import { createWorld, until } from '../support/world';

export { PROSE, latch, story, until } from '../support/world';
export { expect };

/**
 * The browser itself logs every answer that is no success, such as a refusal that the page then
 * explains.
 */
const REFUSAL = /^Failed to load resource: the server responded with a status of 4(00|03|04|09)/;

/** Leaves a server as it was before its first project. */
async function deleteProjects(api) {
  for (const { id: runId, status } of await api.runs.list.query({})) {
    if (status !== 'done' && status !== 'cancelled') await api.steering.cancel.mutate({ runId });
  }
  for (const { id: projectId } of await api.projects.list.query()) {
    const deleted = () =>
      api.upkeep.delete.mutate({ projectId }).then(
        () => true,
        () => false,
      );
    await until(deleted, "the project's agents to stop");
  }
}

const closePages = (context) => Promise.all(context.pages().map((each) => each.close()));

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

  /** One server for all the tests of a worker. */
  sharedServer: [
    async ({ playwright }, use, { workerIndex }) => {
      // For the scripted agents of a test's worlds: the server must know their ports at its start.
      const ports = await Promise.all(
        [1, 2, 3].map(() => getPort({ port: portNumbers(20_000 + 100 * workerIndex, 29_999) })),
      );
      const host = await createWorld({ ports });
      const { api, link, url } = await host.serve();
      // It signs in once, since the server limits how often that is tried.
      const visitor = await playwright.request.newContext();
      await visitor.get(link);
      const { cookies } = await visitor.storageState();
      await visitor.dispose();
      await use({ api, url, cookies, ports, dataFolder: host.env.HARNESS_HOME });
      await host.destroy();
    },
    { scope: 'worker' },
  ],

  /** Makes a world on the shared server, and signs the page in. */
  dashboard: async ({ context, page, sharedServer }, use) => {
    const { api, url, cookies, ports, dataFolder } = sharedServer;
    const worlds = [];
    await use(async (options) => {
      const world = await createWorld({ ...options, dataFolder, agentPort: ports[worlds.length] });
      worlds.push(world);
      await context.addCookies(cookies);
      await page.goto(url);
      return { world, server: world.connectToServer() };
    });
    await closePages(context);
    await deleteProjects(api);
    await Promise.all(worlds.map((world) => world.destroy()));
  },

  /** The same on a new server, for a test that kills it, or changes its variables or its people. */
  ownDashboard: async ({ context, page }, use) => {
    const worlds = [];
    await use(async (options, serve = (world) => world.serve()) => {
      const world = await createWorld(options);
      worlds.push(world);
      const server = await serve(world);
      await page.goto(server.link);
      return { world, server };
    });
    await closePages(context);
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

/** From a run's page or a story's, opens the page of what waits for a person. */
export async function openGate(page, name, options) {
  await page.getByRole('list', { name: 'Needs you' }).getByRole('link', { name }).click(options);
  const gate = page.getByRole('region', { name });
  await expect(gate).toBeVisible();
  return gate;
}
