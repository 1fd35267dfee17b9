import { startIdentityProvider } from '../support/identity-provider';
import { PASSWORD } from '../support/people';
import { expect, expectSound, story, test } from './fixtures';

test('three people review one design together', async ({ ownDashboard, page: owner, browser }) => {
  test.slow();
  const provider = await startIdentityProvider();
  const { world, server } = await ownDashboard({
    stories: [story('A')],
    env: provider.env,
    config: { gates: { plan: false, design: true } },
  });
  const { id: projectId } = await server.api.projects.add.mutate({
    source: 'existing',
    location: world.repo,
  });
  // Cookies go to every port of the host, so the page takes its key out of them.
  await expect
    .poll(async () => (await owner.context().cookies()).map(({ name }) => name))
    .toEqual(['harness.session_token']);
  const [first, second, viewer] = await Promise.all(
    [1, 2, 3].map(async () => (await browser.newContext()).newPage()),
  );
  const button = (page, name) => page.getByRole('button', { name, exact: true });
  const design = (page) => page.getByRole('region', { name: 'Review the design' });
  const look = (page, name) => page.screenshot({ path: test.info().outputPath(`${name}.png`) });

  await test.step('the owner invites them; two join with a password, one through OIDC, and a stranger cannot', async () => {
    provider.email = 'stranger@example.com';
    await second.goto(`${server.url}/sign-in`);
    await button(second, 'Sign in with SSO').click();
    await expect(second.getByRole('main').getByRole('alert')).toContainText('has not joined');
    await expectSound(second);
    await look(second, 'sign-in');

    provider.email = 'second@example.com';
    await owner.goto(`${server.url}/projects/${projectId}/people`);
    for (const [page, name, role, password] of [
      [first, 'First', 'Member', PASSWORD],
      [second, 'Second', 'Member', ''],
      [viewer, 'Reader', 'Viewer', PASSWORD],
    ]) {
      const email = `${name.toLowerCase()}@example.com`;
      await owner.getByLabel('Email').fill(email);
      await owner.getByLabel('Role', { exact: true }).selectOption(role);
      await button(owner, 'Make a link').click();
      await page.goto(await owner.getByLabel(`Link for ${email}`).inputValue());
      await page.getByLabel('Your name').fill(name);
      await page.getByLabel('Password').fill(password);
      await button(page, 'Join').click();
      await expect(page.getByRole('heading', { name: 'repo', exact: true })).toBeVisible();
    }
    await expectSound(owner);
    await look(owner, 'people');
    await expect(viewer.getByRole('link', { name: 'Settings' })).toHaveCount(0);

    await owner.getByRole('link', { name: 'Settings' }).click();
    await owner.getByLabel('Who reviews designs').fill('first@example.com, second@example.com');
    await button(owner.getByRole('region', { name: 'Reviewers' }), 'Save').click();
    await expect(owner.getByText('Saved.')).toBeVisible();
  });

  const { runId } = await server.startRun();
  await test.step('the design needs its reviewers; the viewer can only comment, and mentions one', async () => {
    for (const page of [first, second, viewer]) {
      await page.getByRole('link', { name: /^Home/ }).click();
    }
    await first.getByRole('link', { name: /Review the design/ }).click();
    await expect(design(first)).toContainText('0 of 2 approvals');
    await expect(viewer.getByText('Nothing is waiting for you.')).toBeVisible();

    await viewer.goto(first.url());
    await design(viewer).getByRole('tabpanel').getByText('Reviewed.', { exact: true }).selectText();
    await expect(button(viewer, 'Approve')).toBeDisabled();
    await button(viewer, 'Comment').click();
    await viewer.getByLabel('Your comment').fill('Is this enough, @sec');
    await button(viewer, '@Second').click();
    await button(viewer, 'Add comment').click();
    await expect(design(first).getByRole('article')).toContainText('Is this enough, @Second');

    await expect(second.getByRole('region', { name: 'Mentions' })).toContainText(
      'Reader mentioned you',
    );
    await look(second, 'home');
    await second.getByRole('link', { name: /mentioned you/ }).click();
    await button(design(second), 'Reply').click();
    await second.getByLabel('Your reply').fill('It is.');
    await second.keyboard.press('Control+Enter');
    await expect(design(viewer).getByRole('article')).toContainText('It is.');
  });

  await test.step('coding starts only once both have approved', async () => {
    await button(first, 'Approve').click();
    await expect(design(second)).toContainText('1 of 2 approvals · First');
    await expect(button(first, 'Approve')).toBeDisabled();
    await look(second, 'gate');
    await first.getByRole('link', { name: /^Home/ }).click();
    await expect(first.getByText('Nothing is waiting for you.')).toBeVisible();
    expect(world.calls({ skill: 'coder' })).toEqual([]);
    await button(second, 'Approve').click();
    await server.untilRun(runId, () => world.calls({ skill: 'coder' }).length > 0);

    await owner.goto(`${server.url}/projects/${projectId}/audit`);
    await expect(
      owner.getByRole('listitem').filter({ hasText: /approved the .* \([12] of 2\)/ }),
    ).toHaveText([/^Second/, /^First/]);
    await look(owner, 'audit');
  });

  await test.step('a role changes only once that is confirmed, and open pages follow', async () => {
    const settings = second.getByRole('link', { name: 'Settings' });
    await second.goto(`${server.url}/projects/${projectId}/people`);
    await owner.goto(`${server.url}/projects/${projectId}/people`);
    await owner.getByLabel('Role of Second').selectOption('Admin');
    await expect(owner.getByRole('dialog')).toContainText('Change the role of Second to Admin?');
    await expect(settings).toHaveCount(0);
    await button(owner.getByRole('dialog'), 'Change the role').click();
    await expect(settings).toBeVisible();

    await button(owner.getByRole('listitem').filter({ hasText: 'Second' }), 'Remove').click();
    await button(owner.getByRole('dialog'), 'Remove').click();
    await expect(second.getByRole('main').getByRole('alert')).toContainText('takes the role');
    await expect(second.getByText('first@example.com')).toHaveCount(0);
  });

  await test.step('a token is shown once, a password signs in again, and a removed person is out', async () => {
    await first.getByRole('link', { name: 'Account' }).click();
    await first.getByLabel('Token name').fill('laptop');
    await button(first, 'Make a token').click();
    await expect(first.getByLabel('Your new token')).toHaveValue(/^harness_/);
    await expectSound(first);
    await look(first, 'account');
    await button(first, 'Sign out').click();
    await first.waitForURL(/sign-in/);
    await first.goto(`${server.url}/runs/${runId}`);
    await first.getByLabel('Email').fill('first@example.com');
    await first.getByLabel('Password').fill(PASSWORD);
    await button(first, 'Sign in').click();
    await expect(first).toHaveURL(`${server.url}/runs/${runId}`);

    await owner.getByRole('link', { name: 'Everyone' }).click();
    await expect(owner).toHaveURL(({ pathname }) => pathname === '/people');
    await button(owner.getByRole('listitem').filter({ hasText: 'Reader' }), 'Remove').click();
    await button(owner.getByRole('dialog'), 'Remove').click();
    await expect(viewer).toHaveURL(/sign-in/);

    await owner.getByRole('link', { name: 'Runners' }).click();
    await owner.getByLabel('Runner name').fill('spare');
    await button(owner, 'Make a token').click();
    await expect(owner.getByRole('listitem').filter({ hasText: 'spare' })).toContainText(
      'Not started yet',
    );
    await expectSound(owner);
    await look(owner, 'runners');
  });
  await Promise.all([first, second, viewer].map((page) => page.context().close()));
});
