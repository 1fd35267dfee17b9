import { PASSWORD, enrol } from '../support/people';
import { PROSE, expect, expectSound, story, test } from './fixtures';

const ESTIMATE = {
  '.harness/skills/estimate/skill.yaml': 'name: estimate\nrequires: [PRD.md]\n',
  '.harness/skills/estimate/prompt.md': 'Estimate it.\n',
  '.harness/tasks/estimate.yaml': `name: estimate
title: Estimate a PRD
description: Says how long the work in a PRD would take, and what is unclear in it.
inputs: [{ name: team, required: true }]
steps: [{ id: estimate, skill: estimate }]`,
};

async function addProject({ world, server }) {
  const { id } = await server.api.projects.add.mutate({ source: 'existing', location: world.repo });
  return { projectId: id, project: `${server.url}/projects/${id}` };
}

test("a team's own workflow that requires a PRD is a choice in the one box", async ({
  page,
  dashboard,
}) => {
  const read = [];
  function estimate({ input }) {
    read.push(input('PRD.md'));
    return { status: 'PASS' };
  }
  const { project } = await addProject(await dashboard({ files: ESTIMATE, roles: { estimate } }));
  await page.goto(project);
  await expect(page.getByRole('main').getByRole('textbox')).toHaveCount(1);
  await expectSound(page);
  await page.screenshot({ path: test.info().outputPath('box.png') });

  await page.getByLabel('Describe the work').fill(PROSE);
  await page.getByLabel('Kind of work').selectOption('Estimate a PRD');
  await page.getByLabel('team').fill('Payments');
  await page.setViewportSize({ width: 390, height: 844 });
  await expectSound(page);
  await page.screenshot({ path: test.info().outputPath('own.png') });
  await page.getByRole('button', { name: 'Start run' }).click();

  await expect.poll(() => read).toEqual([expect.stringContaining('# Notes')]);
});

test('the next start moves on while the page is open, and the run that began is a link', async ({
  page,
  dashboard,
}) => {
  const tick = `name: tick
trigger: { type: cron, schedule: "*/3 * * * * *" }
steps: [{ id: look, skill: git-diff, human_review: true }]`;
  const { project } = await addProject(
    await dashboard({ files: { '.harness/tasks/tick.yaml': tick } }),
  );
  await page.goto(`${project}/workflows`);
  const next = page.getByText('Next start');

  await expect(next).not.toHaveAttribute('datetime', await next.getAttribute('datetime'));

  const started = page.getByRole('listitem').filter({ hasText: 'tick started as run' });
  await expect(started).toBeVisible();
  await page.screenshot({ path: test.info().outputPath('workflows.png') });
  await started.getByRole('link').click();
  await expect(page.getByRole('heading', { level: 1 })).toContainText('tick');
});

test('team pages appear with a team, and say what a viewer may do', async ({
  page,
  context,
  ownDashboard,
}) => {
  const { world, server } = await ownDashboard({ stories: [story('A')] });
  const { projectId, project } = await addProject({ world, server });
  const teamPages = page.getByRole('link', { name: /^(Runners|Everyone|Audit log|People)$/ });

  await test.step('one person alone sees none, and can invite', async () => {
    await page.goto(project);
    await page.getByRole('link', { name: 'Invite' }).waitFor();
    await expect(teamPages).toHaveCount(0);
    await page.getByRole('link', { name: 'Invite' }).click();
    await page.getByLabel('Email').fill('colleague@example.com');
    await page.getByRole('button', { name: 'Make a link' }).click();
    await expect(teamPages).toHaveCount(5);
  });

  const email = await enrol(server, projectId, 'reader', 'viewer');
  await test.step('an invitation outlasts the sign-in that it needs', async () => {
    const other = await server.api.projects.add.mutate({ source: 'empty', name: 'Other' });
    const { link } = await server.api.people.invite.mutate({
      projectId: other.id,
      email,
      role: 'viewer',
    });
    await context.clearCookies();
    await page.goto(link);
    await page.getByRole('link', { name: 'Sign in' }).click();
    await page.getByLabel('Email').fill(email);
    await page.getByLabel('Password').fill(PASSWORD);
    await page.keyboard.press('Enter');
    await page.getByRole('button', { name: 'Join' }).click();
    await expect(page.getByRole('heading', { name: 'Other' })).toBeVisible();
  });

  await test.step('a viewer who types an address gets no form', async () => {
    for (const [url, words] of [
      [`${server.url}/projects/new`, 'for the owner of this server'],
      [`${server.url}/runners`, 'for the owner of this server'],
      [`${project}/settings`, 'As a viewer you can read its runs and comment'],
    ]) {
      await page.goto(url);
      await expect(page.getByText(words)).toBeVisible();
      await expect(page.getByRole('main').locator('input, textarea, select')).toHaveCount(0);
    }
    await page.screenshot({ path: test.info().outputPath('viewer.png') });
  });
});
