import { expect, expectSound, latch, story, test } from './fixtures';

const PASS = { status: 'PASS' };

test("a story's thread holds a question, a comment, a message, and a question after landing", async ({
  page,
  dashboard,
}) => {
  const coding = latch();
  const { server } = await dashboard({
    stories: [story('A')],
    config: { gates: { plan: false } },
    roles: {
      designer: (call) =>
        call.prompt.includes('Blue.')
          ? call.honest()
          : { status: 'BLOCKED', blockers: ['Which colour?'] },
      coder(call) {
        coding.open();
        return call.prompt.includes('Use tabs.')
          ? { ...call.honest(), notes: 'Tabs it is.' }
          : call.gone;
      },
      explainer: ({ input, read }) => ({
        ...PASS,
        answer: `${input('implementation.md').split('\n')[2]} ${read('src/A.js') ? 'It is here.' : ''}`,
      }),
    },
  });
  const { runId } = await server.startRun();
  const { requests } = await server.untilRun(runId, ({ status }) => status === 'waiting');
  const decision = { kind: 'answered', text: 'Blue.' };
  await server.api.runs.decide.mutate({ runId, requestId: requests[0].id, decision });
  await coding;
  await page.goto(`${server.url}/runs/${runId}/steps/stories/A`);
  await page.getByRole('button', { name: 'Message the agent' }).click();
  const thread = page.getByRole('tabpanel');
  async function write(words, button) {
    await page.getByLabel('Your message').fill(words);
    await thread.getByRole('button', { name: button, exact: true }).click();
    await expect(page.getByLabel('Your message')).toHaveValue('');
  }

  await write('This is <b>urgent</b>.', 'Comment');
  await write('Use tabs.', 'Send to the agent');
  await server.untilRun(runId, ({ stories }) => stories[0].status === 'done');
  await write('Why one module?', 'Ask');

  await expect(thread.getByRole('article')).toContainText([
    /Design agent.*Which colour\?/,
    'Blue.',
    'This is <b>urgent</b>.',
    'Use tabs.',
    /Code agent.*Tabs it is\./,
    'Why one module?',
    /from the story's documents · no cost reportedA module and its test\. It is here\./,
  ]);
  await expectSound(page);
  await page.screenshot({ path: test.info().outputPath('thread.png') });
});

test('a question about the project is followed up', async ({ page, dashboard }) => {
  const { world, server } = await dashboard({
    roles: {
      conductor: () => ({ ...PASS, subtasks: [] }),
      searcher: () => ({ ...PASS, places: [] }),
      reader: ({ prompt }) => ({
        ...PASS,
        summary: prompt.includes('Person: Where is the sum?') ? 'Its test does.' : 'In one file.',
        sources: [],
      }),
    },
  });
  const project = await server.api.projects.add.mutate({
    source: 'existing',
    location: world.repo,
  });
  const { id } = await server.api.runs.ask.mutate({
    projectId: project.id,
    request: 'Where is the sum?',
  });
  await page.goto(`${server.url}/runs/${id}`);
  const conversation = page.getByRole('region', { name: 'Conversation' });
  await conversation.getByRole('textbox').fill('Who calls it?');
  await conversation.getByRole('button', { name: 'Ask' }).click();

  await expect(conversation.getByRole('article')).toContainText([
    'Where is the sum?',
    'In one file.',
    'Who calls it?',
    'Its test does.',
  ]);
  await expectSound(page);
  await page.screenshot({ path: test.info().outputPath('conversation.png') });
});
