import { designText } from '../support/scripted-agent';
import { PROSE, expect, expectSound, openGate, story, test } from './fixtures';

const gate = (page, name) => page.getByRole('region', { name });

async function sendBack(region, words) {
  await region.getByRole('button', { name: 'Send back' }).click();
  await expect(region.getByRole('button', { name: 'Send feedback' })).toBeDisabled();
  await region.getByLabel('Feedback').fill(words);
  await region.getByRole('button', { name: 'Send feedback' }).click();
}

test('from a new project to delivered code, sent back once at each gate', async ({
  page,
  dashboard,
}) => {
  const first = story('A');
  const extra = story('B', ['A']);
  const designsRead = [];
  const { world } = await dashboard({
    stories: [first, extra],
    config: { gates: { design: true } },
    roles: {
      'story-splitter': ({ prompt }) => ({
        status: 'PASS',
        stories: [
          prompt.includes('Say what it exports')
            ? { ...first, title: 'Module A, exported' }
            : first,
          ...(prompt.includes('Add a second module') ? [extra] : []),
        ],
      }),
      coder(call) {
        designsRead.push(call.input('design-v2.md'));
        const extras = call.prompt.includes('- docs/A.md') ? ['docs/A.md'] : [];
        for (const file of extras) call.write(file, 'A gives its id.\n');
        return { ...call.honest(), files_touched: [...call.ownFiles, ...extras] };
      },
      'design-reviewer'(call) {
        const result = call.honest();
        if (call.prompt.includes('Name the risk')) {
          call.output('design-v2.md', `${designText('A')}\nThe id may clash.\n`);
        }
        return result;
      },
    },
  });

  await test.step('set-up refuses what is no repository, and an empty PRD', async () => {
    await page.getByRole('link', { name: 'New project' }).click();
    await page.getByLabel('Folder', { exact: true }).fill(world.root);
    await page.getByRole('button', { name: 'Create project' }).click();
    await expect(page.getByRole('main').getByRole('alert')).toContainText(
      'is not a git repository',
    );
    await expect(page.getByRole('region', { name: 'This machine' })).toContainText(
      'No model is signed in',
    );
    await expectSound(page);
    await page.getByLabel('Folder', { exact: true }).fill(world.repo);
    await page.getByRole('button', { name: 'Create project' }).click();
    await page.getByLabel('Or paste it').fill(' ');
    await page.getByRole('button', { name: 'Start run' }).click();
    await expect(page.getByRole('main').getByRole('alert')).toContainText('is empty');
    await expectSound(page);
    await page.getByLabel('Or paste it').fill(PROSE);
    await page.getByRole('button', { name: 'Start run' }).click();
  });

  await test.step('the plan comes back with what changed, and is approved with another check', async () => {
    await expect(page).toHaveTitle('(1) Notes · Story Harness');
    const plan = await openGate(page, 'Review the plan');
    await expect(page.getByText('Scripted agent')).toBeVisible();
    await sendBack(plan, 'Say what it exports.');
    await expect(plan.getByRole('group').filter({ hasText: 'What changed since' })).toContainText(
      '+A Module A, exported',
    );
    await expectSound(page);
    await plan.getByRole('button', { name: 'Add a check' }).click();
    await plan.getByLabel('Name of check 2').fill('readme');
    await plan.getByLabel('Command of check 2').fill('test -f README.md');
    await plan.getByRole('button', { name: 'Approve' }).click();
  });

  const design = gate(page, 'Review the design');
  await test.step('a rejection carries the open comments and their quotes, and not the resolved one', async () => {
    await page.getByRole('link', { name: /Review the design/ }).click();
    for (const [quote, words] of [
      ['Reviewed.', 'Name the risk.'],
      ['Interfaces', 'Never mind this.'],
    ]) {
      await design.getByRole('tabpanel').getByText(quote, { exact: true }).selectText();
      await design.getByRole('button', { name: 'Comment', exact: true }).click();
      await design.getByLabel('Your comment').fill(words);
      await design.getByRole('button', { name: 'Add comment' }).click();
      await expect(design.getByRole('article').filter({ hasText: words })).toContainText(quote);
    }
    const kept = design.getByRole('article').first();
    const dropped = design.getByRole('article').last();
    await dropped.getByRole('button', { name: 'Resolve' }).click();
    await expect(dropped).toContainText('Resolved');
    await kept.getByRole('button', { name: 'Reply' }).click();
    await kept.getByLabel('Your reply').fill('Ids above all.');
    await page.keyboard.press('Control+Enter');
    await expect(kept.getByLabel('Your reply')).toBeHidden();
    await expectSound(page);
    await design.getByRole('tab', { name: 'What the reviewer changed' }).click();
    await expect(design.getByRole('tabpanel')).toContainText('+Reviewed.');

    await sendBack(design, 'See my comments.');
    await expect(design.getByRole('tabpanel', { name: 'Since the last review' })).toContainText(
      '+The id may clash.',
    );
    const { prompt } = world.calls({ skill: 'design-reviewer' }).at(-1);
    expect(prompt).toMatch(
      /See my comments\.[^]*design-v2\.md[^]*> Reviewed\.[^]*Name the risk\.[^]*Ids above all\./,
    );
    expect(prompt).not.toContain('Never mind');
    await design.getByRole('tab', { name: 'Reviewed design' }).click();
    await expect(kept).toContainText('Sent to the agent');
  });

  const delivery = gate(page, 'Review the delivery');
  await test.step('the coder works from the design as the reviewer edited it, and may change the file that was added', async () => {
    await design.getByRole('button', { name: 'Edit' }).click();
    await design
      .getByLabel('Your version of design-v2.md')
      .fill(`${designText('A')}\nKeep it small.\n\n- docs/A.md: say how\n`);
    await expect(design.getByLabel('Files that the story may change')).toHaveValue(
      'src/A.js\ntest/A.test.js\ndocs/A.md',
    );
    await design.getByRole('button', { name: 'Approve' }).click();
    await expect(design).toBeHidden();
    await openGate(page, 'Review the delivery');
    expect(designsRead[0]).toContain('Keep it small.');
  });

  await test.step('comments on lines of the diff go back with the delivery', async () => {
    await delivery.getByRole('tab', { name: 'Checks' }).click();
    await expect(delivery.getByRole('tabpanel')).toContainText('test -f README.md');
    await delivery.getByRole('tab', { name: 'Changes' }).click();
    await delivery
      .getByRole('group')
      .filter({ hasText: 'module.exports' })
      .getByRole('button', { name: 'Comment on line 1' })
      .click();
    await delivery.getByLabel('Your comment').fill('Add a second module.');
    await delivery.getByRole('button', { name: 'Add comment' }).click();
    await expect(delivery.getByRole('article', { name: 'Comment on src/A.js:1' })).toBeVisible();
    await expectSound(page);
    await sendBack(delivery, 'Nearly.');
    const plan = await openGate(page, 'Review the plan');
    await plan.getByRole('button', { name: 'Approve' }).click();
    const { prompt } = world.calls({ skill: 'story-splitter' }).at(-1);
    expect(prompt).toMatch(
      /Nearly\.[^]*src\/A\.js:1[^]*> module\.exports[^]*Add a second module\./,
    );
    expect(prompt).not.toContain('Name the risk');
  });

  await test.step('keys take a reviewer through the rest', async () => {
    await expect(page.getByRole('link', { name: /Review the design/ })).toBeVisible();
    await expect(async () => {
      await page.keyboard.press('n');
      await expect(page).toHaveURL(/decide\/stories\/B/, { timeout: 5000 });
    }).toPass();
    await expect(design.getByRole('button', { name: 'Approve' })).toBeVisible();
    await page.keyboard.press('Shift+A');
    await expect(page.getByRole('link', { name: 'Review the delivery' })).toBeVisible();
    await page.keyboard.press('Control+k');
    await page.getByRole('combobox').fill('review delivery');
    await expect(page.getByRole('option', { name: /Review the delivery/ })).toBeVisible();
    await expectSound(page);
    await page.keyboard.press('Enter');
    await expect(delivery.getByRole('tabpanel', { name: 'Since the last review' })).toContainText(
      'src/B.js',
    );
    expect(world.show('main', 'src/A.js')).toBeUndefined();
    await delivery.getByRole('button', { name: 'Approve' }).click();
    await expect(page.getByText('Delivered. The code is on main.')).toBeVisible();
    await expect(page.getByRole('tabpanel', { name: 'Report' })).toContainText(
      '2 of 2 stories landed',
    );
    await expectSound(page);
    expect(world.show('main', 'src/B.js')).toContain('"B"');
    expect(world.show('main', 'docs/A.md')).toBe('A gives its id.');
  });
});

test('of two who decide at once, one wins and the other is told', async ({
  page,
  context,
  dashboard,
}) => {
  const { server } = await dashboard({
    stories: [story('A')],
    config: { gates: { design: true } },
  });
  const { runId } = await server.startRun();
  const writer = await context.newPage();
  await Promise.all(
    [page, writer].map((each) => each.goto(`${server.url}/runs/${runId}/decide/plan`)),
  );
  await writer.getByRole('button', { name: 'Send back' }).click();
  await writer.getByLabel('Feedback').fill('Half a thought');

  // The other decision arrives while this one is on its way.
  await page.route('**/runs.decide', async (route) => {
    await server.api.runs.decide.mutate(route.request().postDataJSON());
    await route.continue();
  });
  await page.getByRole('button', { name: 'Approve' }).click();
  await expect(page.getByText(/has already approved this version/)).toBeVisible();
  await expect(writer.getByText(/your words were not sent/)).toBeVisible();
  const { history } = await server.api.runs.step.query({ runId, path: 'plan' });
  expect(history.filter(({ type }) => type === 'approved' || type === 'rejected')).toHaveLength(1);
});
