import { expect, expectSound, story, test } from './fixtures';

const NOTES = {
  A: [
    'The export reads every note into memory. Stream it once a list can pass 10,000 notes.',
    'Dates are written in the time zone of the server, and <b>not</b> in that of the reader.',
  ],
  B: ['`sum` in src/sum.js joins texts where it should refuse them.'],
};

test('follow-ups are dismissed, brought back, and made into a run', async ({ page, dashboard }) => {
  const { world, server } = await dashboard({
    stories: [story('A'), story('B')],
    config: { gates: { plan: false, delivery: false } },
    roles: {
      coder: ({ id, honest }) => ({ ...honest(), followup: NOTES[id] }),
      'story-splitter': (call) => call.gone,
    },
  });
  const { projectId, runId } = await server.startRun();
  await server.untilRun(runId, ({ status }) => status === 'done');
  await page.goto(`${server.url}/projects/${projectId}`);
  await page.getByRole('link', { name: 'Backlog' }).click();
  const press = (name) => page.getByRole('button', { name, exact: true }).click();
  const show = (name) => page.getByRole('radio', { name }).click();

  await page.getByLabel('<b>not</b>').check();
  await expectSound(page);
  await press('Dismiss');
  await expect(page.getByRole('checkbox')).toHaveCount(2);
  await show('Dismissed');
  await page.getByLabel('time zone').check();
  await press('Bring back');
  await show('Open');
  await expect(page.getByRole('checkbox')).toHaveCount(3);

  await page.getByLabel('Stream it').check();
  await page.getByLabel('joins texts').check();
  await press('Start a run');
  await expect(page.getByRole('heading', { level: 1 })).toContainText('2 follow-ups');
  await expect.poll(() => world.calls({ skill: 'story-splitter' })).toHaveLength(1);
  const request = world.calls({ skill: 'story-splitter' })[0].input('PRD.md');
  expect(request).toMatch(/^The export reads.*Module A\)$[^]*^`sum`.*Module B\)$/m);
  expect(request).not.toContain('time zone');
});
