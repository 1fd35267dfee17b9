import fs from 'node:fs';
import { designText } from '../support/scripted-agent';
import { expect, expectSound, latch, story, test } from './fixtures';

const PIXEL = Buffer.from(
  'iVBORw0KGgoAAAANSUhEUgAAAAEAAAABCAYAAAAfFcSJAAAADUlEQVR42mNkYPhfDwAChwGA60e6kgAAAABJRU5ErkJggg==',
  'base64',
);

const UNTRUSTED = [
  '<script>alert("tag")</script> <img src=x onerror="alert(1)">',
  '[a script link](javascript:alert(2))',
  '![a remote image](/remote.png)',
  '```js\nconst id = "A";\n```',
  '```mermaid\ngraph LR\n  Page --> Store\n```',
].join('\n\n');

test('a run is watched as it works, and its story read afterwards', async ({ page, dashboard }) => {
  const coding = latch();
  const released = latch();
  const { server } = await dashboard({
    stories: [story('A'), story('B', ['A']), story('C')],
    config: { gates: { plan: false } },
    roles: {
      designer(call) {
        const result = call.honest();
        call.output('design-v1.md', `${designText(call.id)}\n${UNTRUSTED}\n`);
        call.output(
          'drawing.svg',
          '<svg xmlns="http://www.w3.org/2000/svg"><script>alert("svg")</script></svg>',
        );
        return result;
      },
      async coder(call) {
        if (call.id === 'A' && call.round === 1) {
          coding.open(call);
          await released;
        }
        return call.honest();
      },
      validator(call) {
        const result = call.honest();
        call.output('screenshots/page.png', PIXEL);
        return call.id === 'A' && call.round === 1
          ? {
              status: 'FAIL',
              notes: 'The id is cut off.',
              criteria: [{ index: 1, met: false, evidence: 'Only half is shown.' }],
            }
          : result;
      },
    },
  });
  const { runId } = await server.startRun();
  const coder = await coding;
  const requested = [];
  page.on('request', (request) => requested.push(request.url()));
  const view = (name) => page.getByRole('tab', { name, exact: true }).click();
  const log = page.getByRole('log');

  await test.step('the board says what waits, and the log is pushed in colour', async () => {
    await page.goto(`${server.url}/runs/${runId}`);
    await expect(
      page.getByRole('list', { name: 'Code' }).getByRole('link', { name: /Module B/ }),
    ).toContainText('Waiting for A to pass check');
    await page.getByRole('button', { name: /A · Code/ }).click();
    coder.print('\u001b[32mall green\u001b[0m\nError: the first failure\n');
    coder.print(Array.from({ length: 3000 }, (_, index) => `line ${index} of many\n`).join(''));
    await expect(log).toContainText('line 2999 of many');
    await expect(
      page.getByRole('main').getByRole('img', { name: '1 of 3 stories done' }),
    ).toBeVisible();
    await expect(page.getByRole('list', { name: 'Figures' })).toContainText(
      /about .* left1 of 4 agents at work/,
    );
    await expect(page.getByRole('link', { name: /Module A/ })).toContainText('line 2999 of many');
    await page.getByRole('button', { name: 'Jump to the first failure' }).click();
    await expect(log.locator('[aria-current]')).toContainText('Error: the first failure');
    await expect(log.getByText('all green')).toHaveCSS('color', 'rgb(21, 117, 63)');
    await expectSound(page);
  });

  await test.step('a line is found, linked to and downloaded', async () => {
    await page.getByLabel('Search the log').fill('LINE 2500 ');
    await expect(page.getByText('1 of 1', { exact: true })).toBeVisible();
    await log.locator('[aria-current]').getByRole('link').click();
    await expect(page).toHaveURL(/steps\/stories\/A\?.*line=\d+/);
    await expect(log.locator('[aria-current]')).toContainText('line 2500 of many');
    const [download] = await Promise.all([
      page.waitForEvent('download'),
      page.getByRole('button', { name: 'Download the log' }).click(),
    ]);
    expect(fs.readFileSync(await download.path(), 'utf8')).toMatch(
      /all green\n[^]*line 2999 of many\n$/,
    );
    released.open();
  });

  await test.step('the graph, the timeline and the feed', async () => {
    await page.getByRole('navigation', { name: 'Breadcrumb' }).getByRole('link').last().click();
    await expect(page.getByRole('link', { name: 'Review the delivery' })).toBeVisible();
    await page.getByRole('radio', { name: 'Graph' }).click();
    await expect(page.getByText('Critical path: A → B')).toBeVisible();
    await expectSound(page);
    await page.getByRole('link', { name: /Module B/ }).hover();
    await expect(page.locator('[data-faded=true]')).toHaveText(['CModule C']);
    await page.getByRole('radio', { name: 'Timeline' }).click();
    await expect(page.getByTitle(/^A · Validate · Failed/)).toHaveCount(1);
    await expect(page.getByRole('region', { name: 'Where the time went' })).toContainText('Code');
    await expectSound(page);
    await view('Activity');
    await page.reload();
    await expect(page.getByRole('tabpanel', { name: 'Activity' })).toContainText(
      'Sent back to Code for round 2',
    );
  });

  await test.step('the story shows its evidence, round by round', async () => {
    await page.goto(`${server.url}/runs/${runId}/steps/stories/A`);
    const panel = page.getByRole('tabpanel');
    const rail = page.getByRole('navigation', { name: 'Steps and rounds' });
    await expect(panel).toContainText(
      /It gives its id\.judgedIts test passes\.[^]*node run-tests\.js[^]*[0-9a-f]{7}/,
    );
    await expectSound(page);
    await view('Screenshots');
    await expect(panel.getByRole('heading')).toHaveText(['Round 1Failed', 'Round 2Passed']);
    await panel.getByRole('button').first().click();
    await expect(page.getByRole('dialog').getByRole('img', { name: 'page.png' })).toHaveJSProperty(
      'naturalWidth',
      1,
    );
    await page.keyboard.press('Escape');
    await expect(panel.getByRole('button').first()).toBeFocused();
    await rail.getByRole('button', { name: /Failed Validate/ }).click();
    await view('Criteria');
    await expect(panel).toContainText('Only half is shown.');
    await page.keyboard.press('j');
    await view('Prompt');
    await expect(panel).toContainText('Feedback for round 2');
    await view('Changes');
    await expect(panel).toContainText(/1 file changed[^]*−module\.exports = { id: "A", round: 1 }/);
    await page.getByRole('radio', { name: 'All rounds so far' }).click();
    await expect(panel).toContainText('2 files changed');
  });

  await test.step('what an agent wrote stays text', async () => {
    const panel = page.getByRole('tabpanel');
    await page
      .getByRole('navigation', { name: 'Steps and rounds' })
      .getByRole('button', { name: /Design/ })
      .click();
    await expect(panel).toContainText('<script>alert("tag")</script>');
    await expect(panel.getByRole('link')).toHaveCount(0);
    await expect(panel.locator('.hljs-keyword')).toHaveText('const');
    await expect
      .poll(() =>
        panel.getByRole('img', { name: /^Diagram/ }).evaluate((image) => image.naturalWidth),
      )
      .toBeGreaterThan(0);
    await expectSound(page);
    await view('drawing.svg');
    await expect(panel).toContainText('<script>alert("svg")</script>');
    expect(
      requested.filter(
        (url) => url.includes('remote.png') || !/^(data:|blob:|http:\/\/127\.0\.0\.1:)/.test(url),
      ),
    ).toEqual([]);
    const policy = (await page.reload()).headers()['content-security-policy'];
    expect(policy).toMatch(/default-src 'none'; script-src 'nonce-[^']+' 'strict-dynamic';/);
    expect(policy).not.toContain('unsafe');
  });
});
