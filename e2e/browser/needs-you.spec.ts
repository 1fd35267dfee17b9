import { expect, expectSound, story, test } from './fixtures';

test.describe('on a phone, in Chinese, in the dark', () => {
  test.use({
    viewport: { width: 390, height: 844 },
    locale: 'zh-CN',
    colorScheme: 'dark',
    hasTouch: true,
  });

  test('gates, questions and blocked stories are dealt with from the home page', async ({
    page,
    dashboard,
  }) => {
    const { world, server } = await dashboard({
      stories: [story('故事 1%', [], { title: '很长的标题'.repeat(12) }), story('B')],
      config: { max_rounds: 1 },
      roles: {
        designer: (call) =>
          call.id === 'B' && !call.prompt.includes('蓝色')
            ? { status: 'BLOCKED', blockers: ['用什么颜色？'] }
            : call.honest(),
        validator: (call) =>
          call.id !== 'B' && call.round === 1
            ? { ...call.honest(), status: 'FAIL', notes: '按钮被遮住了。' }
            : call.honest(),
      },
    });
    const { runId } = await server.startRun();
    const needs = page.getByRole('region', { name: '待你处理' });
    await expect(page).toHaveTitle('(1) 首页 · Story Harness');
    await needs.getByRole('link', { name: '打开' }).tap();
    // Home has an Approve button too.
    await expect(page).toHaveURL(/decide\/plan$/);
    await expect(page.getByRole('button', { name: '批准' })).toBeVisible();
    await expectSound(page);
    await page.getByRole('button', { name: '批准' }).tap();

    await expect(page).toHaveURL(new RegExp(`${runId}$`));
    await page.getByRole('button', { name: '菜单' }).tap();
    await page.getByRole('dialog').getByRole('link', { name: /首页/ }).tap();
    await expect(needs).toContainText('用什么颜色？');
    await expect(needs).toContainText('第 1 轮仍未通过');
    await expect(page).toHaveTitle('(2) 首页 · Story Harness');
    await expectSound(page);
    await needs.getByRole('link', { name: /受阻/ }).tap();
    await expect(page.getByRole('region', { name: /受阻/ })).toContainText('很长的标题');
    await expectSound(page);
    await page.goBack();

    await needs.getByLabel('你的回答').fill('蓝色');
    await needs.getByRole('button', { name: '回答' }).tap();
    await needs.getByLabel('给智能体的说明').fill('把按钮往上移。');
    await needs.getByRole('button', { name: '重试' }).tap();
    await expect(needs).toContainText('审批交付');
    expect(world.calls({ skill: 'coder', round: 2 })[0].prompt).toContain('把按钮往上移。');
    await needs.getByRole('button', { name: '批准' }).tap();
    await server.untilRun(runId, ({ status }) => status === 'done');
    await expect(page).toHaveTitle('首页 · Story Harness');
  });
});

test('a double click on Approve approves one run, although the next slides under the pointer', async ({
  page,
  dashboard,
}) => {
  const { world, server } = await dashboard({ stories: [story('A')] });
  for (const _ of [1, 2]) await world.harness('run', world.storyList, '--no-wait');
  await page.goto(server.url);
  const plans = page.getByRole('listitem').filter({ hasText: 'Review the plan' });
  await expect(plans).toHaveCount(2);
  const { x, y } = await plans.first().getByRole('button', { name: 'Approve' }).boundingBox();
  await page.mouse.move(x + 10, y + 10);
  const press = async (clickCount) => {
    await page.mouse.down({ clickCount });
    await page.mouse.up({ clickCount });
  };

  await press(1);
  await expect(plans).toHaveCount(1);
  await press(2);

  await expect(page.getByText('Review the delivery')).toBeVisible();
  await expect(plans).toHaveCount(1);
});
