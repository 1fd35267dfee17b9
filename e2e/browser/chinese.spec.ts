import { expect, story, test } from './fixtures';

test.use({ locale: 'zh-CN' });

/** Names that Chinese leaves as they are, and those that the test's own files give. */
const NAMES =
  /\b(Story Harness|PRD|PORT|Markdown|Word|PDF|Excel|CSV|JSON|Token|Example|main|repo|src|test|true)\b|\S*[./_@]\w\S*|\b[0-9a-f]{7,}\b/g;

/** The words on the page that are in Latin letters. Code, logs and what is typed are left out. */
async function englishOn(page) {
  await expect(page.getByRole('heading', { level: 1 }).first()).toBeVisible();
  await expect(page.locator('[aria-busy=true]')).toHaveCount(0);
  const texts = await page.evaluate(() => {
    const found = [];
    const walker = document.createTreeWalker(document.body, NodeFilter.SHOW_TEXT);
    while (walker.nextNode()) {
      const { data, parentElement } = walker.currentNode;
      const isOurs = !parentElement.closest(
        'script, style, code, pre, kbd, textarea, .font-mono, [role=log]',
      );
      if (isOurs) found.push(data);
    }
    return found;
  });
  return texts.filter((text) => /[A-Za-z]{3}/.test(text.replace(NAMES, '')));
}

test('a run in Chinese shows none of our own English', async ({ page, ownDashboard }) => {
  const chinese = (id, dependsOn) =>
    story(id, dependsOn, {
      title: `模块 ${id}`,
      description: '新增模块。',
      criteria: ['它给出编号。'],
    });
  const { server } = await ownDashboard({
    stories: [chinese('A'), chinese('B'), chinese('C'), chinese('D', ['C'])],
    config: { max_rounds: 2, preview: 'true' },
    roles: {
      coder(call) {
        if (call.id === 'C') return call.gone;
        const result = call.honest();
        call.output('implementation.md', '已实现。');
        if (call.id === 'B') call.write('README.md', `# ${call.round}\n`);
        return result;
      },
      validator(call) {
        const result = call.honest();
        call.output('test-report.md', '全部满足。');
        return { ...result, criteria: [{ index: 1, met: true, evidence: '测试通过。' }] };
      },
    },
  });
  const { runId, projectId } = await server.startRun(undefined, { title: '示例' });
  const english = {};
  async function read(path) {
    await page.goto(server.url + path);
    const tabs = page.getByRole('main').getByRole('tablist').first().getByRole('tab');
    const words = await englishOn(page);
    for (const tab of (await tabs.all()).slice(1)) {
      await tab.click();
      words.push(...(await englishOn(page)));
    }
    if (words.length > 0) english[path] = [...new Set(words)];
  }
  const run = `/runs/${runId}`;

  const { requests } = await server.untilRun(runId, ({ status }) => status === 'waiting');
  await read('/');
  await read(`${run}/decide/plan`);
  await server.api.runs.decide.mutate({
    runId,
    requestId: requests[0].id,
    decision: { kind: 'approved', commands: { checks: { test: 'node run-tests.js' } } },
  });
  await server.untilRun(
    runId,
    ({ stories }) => stories[0].status === 'done' && stories[1].status === 'blocked',
  );
  for (const path of [
    '',
    '/plan',
    '/steps/stories/A',
    '/steps/stories/B',
    '/steps/stories/D',
    '/steps/stories/A/audit',
    '/steps/stories/B/audit',
    '/decide/stories/B/audit',
    '/decide/plan',
  ]) {
    await read(run + path);
  }
  await server.api.steering.stop.mutate({ runId, path: 'stories/C' });
  await read('/');
  await read(run);
  for (const path of ['', '/memory', '/insights', '/people', '/audit']) {
    await read(`/projects/${projectId}${path}`);
  }
  for (const path of ['/runners', '/people', '/audit']) await read(path);

  expect(english).toEqual({});
});
