// Plays the sample in the built product, and takes the pictures of docs/images.
import path from 'node:path';
import { chromium } from 'playwright-core';
import { PROJECT_ROOT } from '../support/environment';
import { createWorld } from '../support/world';
import { findBrowser } from '../../server/system/programs';

/** The story whose first round fails. */
const MENDED_STORY = 'stories/US-008';
/** Long enough for the page to finish its transitions. */
const SETTLE_MS = 600;

const world = await createWorld();
const browser = await chromium.launch({ executablePath: findBrowser() });
try {
  const { api, link, url, untilRun } = await world.serve();
  const page = await browser.newPage({
    viewport: { width: 1440, height: 900 },
    deviceScaleFactor: 1.5,
    locale: 'en-US',
  });
  await page.goto(link);
  const { runId } = await api.projects.sample.mutate();
  const open = (address) => page.goto(`${url}/runs/${runId}${address}`);

  async function take(name) {
    await page.getByRole('heading', { level: 1 }).first().waitFor();
    await page.waitForTimeout(SETTLE_MS);
    await page.locator('[aria-busy=true]').first().waitFor({ state: 'detached' });
    await page.screenshot({ path: path.join(PROJECT_ROOT, `docs/images/${name}.png`) });
    console.log(`docs/images/${name}.png`);
  }

  async function takeGate(name) {
    const { requests } = await untilRun(runId, (run) => run.requests.length > 0);
    await open(`/decide/${requests[0].path}`);
    await take(name);
    return requests[0].id;
  }

  const requestId = await takeGate('plan');
  await api.runs.decide.mutate({ runId, requestId, decision: { kind: 'approved' } });
  await open('');
  const landed = ({ stories }) => stories.filter(({ commit }) => commit).length;
  const { stories } = await untilRun(
    runId,
    (run) => landed(run) >= 2 && run.atWork.includes('validator'),
  );
  await take('run');

  // One wait for the whole run could time out on a slow machine.
  for (const index of stories.keys()) await untilRun(runId, (run) => landed(run) > index);
  await takeGate('delivery');
  await open(`/steps/${MENDED_STORY}`);
  await take('story');
} finally {
  await browser.close();
  await world.destroy();
}
