import { setTimeout as sleep } from 'node:timers/promises';
import { expect, latch, story, test, until } from './fixtures';

const numbered = (count, word) =>
  Array.from({ length: count }, (_, index) => `// ${word} ${index + 1}\n`).join('');

test('a long log and a long diff are drawn as they are reached, and a blocked run is resumed', async ({
  page,
  dashboard,
}) => {
  let isMended = false;
  const { server } = await dashboard({
    stories: [story('A')],
    config: { gates: { plan: false } },
    roles: {
      coder(call) {
        const result = call.honest();
        call.print(`${numbered(800_000, 'line')}Error: far down\n${numbered(500, 'after')}`);
        call.write('src/A.js', numbered(5000, 'added') + call.read('src/A.js'));
        return result;
      },
      validator: (call) => (isMended ? call.honest() : undefined),
    },
  });
  const { runId } = await server.startRun();
  await server.untilRun(runId, ({ status }) => status === 'blocked');
  const { attempts } = await server.api.runs.step.query({ runId, path: 'stories/A/code' });
  const storyPage = `${server.url}/runs/${runId}/steps/stories/A`;
  const log = page.getByRole('log');

  await test.step('a link, a search and the first failure each bring their line into view', async () => {
    const marked = log.locator('[aria-current]');
    await page.goto(`${storyPage}?attempt=${attempts[0].id}&tab=log&line=700000`);
    await expect(marked.getByRole('link')).toHaveText('700000');
    await log.scrollIntoViewIfNeeded();
    await expect(marked).toBeInViewport();
    await page.getByRole('button', { name: 'Jump to the first failure' }).click();
    await expect(marked.getByText('Error: far down')).toBeInViewport();
    await page.getByLabel('Search the log').fill('line 123456');
    await expect(marked.getByText('// line 123456')).toBeInViewport();
    await log.hover();
    await page.mouse.wheel(0, 5000);
    await expect(marked).toHaveCount(0);
    await page.getByRole('button', { name: 'Follow' }).click();
    await expect(log.getByText('// after 500')).toBeInViewport();
    expect(await log.getByRole('link').count()).toBeLessThan(500);
  });

  await test.step('Shift-click comments on a range at the far end of a diff', async () => {
    await page.goto(`${storyPage}?tab=changes`);
    await page.getByText('src/A.js', { exact: true }).click();
    const line = (number) =>
      page.getByRole('button', { name: `Comment on line ${number}`, exact: true });
    await expect(page.getByText('// added 1', { exact: true })).toBeVisible();
    await expect(line(5000)).toHaveCount(0);
    await page.getByText('test/A.test.js', { exact: true }).scrollIntoViewIfNeeded();
    await line(5000).click();
    await line(4998).click({ modifiers: ['Shift'] });
    await page.getByLabel('Your comment').fill('Drop these three.');
    await page.getByRole('button', { name: 'Add comment' }).click();
    await expect(page.getByRole('article', { name: /src\/A\.js:4998.5000/ })).toBeVisible();
    expect(await server.api.review.threads.query({ runId })).toMatchObject([
      { quote: '// added 4998\n// added 4999\n// added 5000' },
    ]);
  });

  await test.step('Resume tries again the agent that gave no result', async () => {
    isMended = true;
    await page.goto(`${server.url}/runs/${runId}`);
    await page.getByRole('button', { name: 'Resume' }).click();
    await expect(page.getByRole('link', { name: 'Review the delivery' })).toBeVisible();
  });
});

test('a fast log is followed to its end on a slow machine, until the reader scrolls up', async ({
  dashboard,
  page,
  context,
}) => {
  const watched = latch();
  async function designer({ print, gone }) {
    await watched;
    for (let burst = 0; burst < 100; burst++, await sleep(70)) {
      print(`Burst ${burst}\n`.repeat(1 + ((burst * 37) % 100)));
    }
    print('The last line\n');
    await gone;
  }
  const { world, server } = await dashboard({
    stories: [story('A')],
    config: { gates: { plan: false } },
    roles: { designer },
  });
  const { runId } = await server.startRun();
  await until(() => world.calls().length > 0);
  await page.goto(`${server.url}/runs/${runId}/steps/stories/A/design?tab=log`);
  const log = page.getByRole('log');
  const follow = page.getByRole('button', { name: 'Follow' });
  await expect(follow).toHaveAttribute('aria-pressed', 'true');
  await (await context.newCDPSession(page)).send('Emulation.setCPUThrottlingRate', { rate: 4 });
  // A scroll that the page aims short of the end can be taken for the reader's, though only with
  // unlucky timing.
  await log.evaluate((box) => {
    window.shortScrolls = 0;
    box.scrollTo = (to) => {
      Element.prototype.scrollTo.call(box, to);
      if (box.firstElementChild.offsetHeight - box.scrollTop - box.clientHeight > 48) {
        window.shortScrolls++;
      }
    };
  });
  watched.open();

  await expect(log.getByText('The last line')).toBeInViewport();
  await expect(follow).toHaveAttribute('aria-pressed', 'true');
  expect(await page.evaluate('shortScrolls')).toBe(0);
  await log.press('PageUp');
  await expect(follow).toHaveAttribute('aria-pressed', 'false');
});
