import { PASSWORD, enrol } from '../support/people';
import { PROSE, expect, expectSound, story, test } from './fixtures';

/**
 * Leaves a run with one story landed, one blocked, one at its gate, one with a question, one at
 * work and one waiting.
 */
async function stageRun(ownDashboard) {
  const { world, server } = await ownDashboard({
    stories: [story('A'), story('B'), story('C'), story('D'), story('E'), story('F', ['E'])],
    config: { gates: { plan: false, design: true }, max_rounds: 1 },
    roles: {
      designer(call) {
        if (call.id === 'D') return { status: 'BLOCKED', blockers: ['Which colour?'] };
        return call.id === 'E' ? call.gone : call.honest();
      },
      validator: (call) =>
        call.id === 'B'
          ? { ...call.honest(), status: 'FAIL', notes: 'It is cut off.' }
          : call.honest(),
    },
  });
  const { projectId, runId } = await server.startRun(world.write('../PRD.md', PROSE));
  for (const path of ['stories/A/review', 'stories/B/review']) {
    const { requests } = await server.untilRun(runId, (run) =>
      run.requests.some((request) => request.path === path),
    );
    await server.api.runs.decide.mutate({
      runId,
      requestId: requests.find((request) => request.path === path).id,
      decision: { kind: 'approved' },
    });
  }
  await server.untilRun(
    runId,
    ({ stories }) =>
      stories.map(({ status }) => status).join() === 'done,blocked,gate,question,running,waiting',
  );
  return { server, projectId, project: `/projects/${projectId}`, run: `/runs/${runId}` };
}

async function expectTabsSound(page) {
  const tabs = page.getByRole('tablist').last().getByRole('tab');
  for (const name of await tabs.allTextContents()) {
    const tab = tabs.filter({ hasText: name }).first();
    await tab.click();
    await expect(tab).toHaveAttribute('aria-selected', 'true');
    await expectSound(page, '[role=tabpanel]');
    for (const view of await page
      .getByRole('radiogroup', { name: 'Show' })
      .getByRole('radio')
      .all()) {
      await view.click();
      await expectSound(page, '[role=tabpanel]');
    }
  }
}

test('every page is sound, and offers a viewer nothing that the server would refuse', async ({
  page,
  context,
  ownDashboard,
  faults,
}) => {
  const { server, projectId, project, run } = await stageRun(ownDashboard);
  async function visit(path) {
    await page.goto(server.url + path);
    await expect(page.getByRole('main')).not.toBeEmpty();
    await expect(page.locator('[aria-busy=true]')).toHaveCount(0);
  }

  const decisions = ['A/review', 'B/validate', 'C/review', 'D/design'].map(
    (path) => `${run}/decide/stories/${path}`,
  );
  const ofProject = [
    '',
    '/backlog',
    '/workflows',
    '/memory',
    '/insights',
    '/people',
    '/audit',
    '/settings',
  ].map((part) => project + part);
  for (const path of [
    '/',
    '/projects/new',
    '/runners',
    '/people',
    '/audit',
    '/account',
    ...ofProject,
    `${run}/plan`,
    `${run}/steps/stories/C`,
    ...decisions,
    run,
    `${run}/steps/stories/A`,
  ]) {
    await test.step(path, async () => {
      await visit(path);
      await expectSound(page);
      await expect(page.getByRole('main').getByRole('alert')).toHaveCount(0);
      if (path === run || path.endsWith('/A')) await expectTabsSound(page);
    });
  }

  await test.step('what is not there says so', async () => {
    for (const path of ['/runs/none', '/nowhere', '/join#none']) {
      await visit(path).then(() => expectSound(page));
    }
    expect(faults.splice(0)).toEqual([expect.stringContaining('404')]);
  });

  await test.step('a viewer, on a phone in the dark', async () => {
    await context.clearCookies();
    await page.setViewportSize({ width: 390, height: 844 });
    await page.emulateMedia({ colorScheme: 'dark' });
    await visit('/sign-in');
    await expectSound(page);
    await page.getByLabel('Email').fill(await enrol(server, projectId, 'reader', 'viewer'));
    await page.getByLabel('Password').fill(PASSWORD);
    await page.keyboard.press('Enter');
    await expect(page.getByText('Nothing is waiting for you.')).toBeVisible();
    const offered = page.getByRole('main').getByRole('button', {
      disabled: false,
      name: /^(Approve|Send back|Retry|Answer|Pause|Resume|Stop|More actions|Message|Edit|Revise|Add|Start|Save)/,
    });
    for (const path of [
      project,
      run,
      `${run}/plan`,
      `${run}/steps/stories/C`,
      `${run}/steps/stories/E`,
      ...decisions,
    ]) {
      await visit(path);
      await expect(page.getByRole('heading', { level: 1 }).first()).toBeVisible();
      await expectSound(page);
      await expect(offered).toHaveCount(0);
    }
  });
});
