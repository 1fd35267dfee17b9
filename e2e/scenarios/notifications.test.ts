import { expect, test } from 'vitest';
import { SIGNING_KEY, startChat } from '../support/chat-stand-in';
import { scenario, story, until } from '../support/scenario';
import { serveProject } from '../support/workflows';

const LOUD = '<!channel> @all <at user_id="all">所有人</at> <@all> @所有人 ';

test('all five services hear of a gate, a question, a message and the end, signed, within their limits and calling on nobody', async () => {
  const chat = await startChat();
  const steps = [
    { id: 'draft', skill: 'draft', human_review: true },
    {
      id: 'tell',
      skill: 'im-notify',
      depends_on: ['draft'],
      params: { message: '${draft.notes}' },
    },
  ];
  const world = await scenario({
    config: { notify: { ...chat.channels, wecom: { ...chat.channels.wecom, language: 'zh' } } },
    files: {
      '.harness/tasks/news.yaml': JSON.stringify({ name: 'news', steps }),
      '.harness/skills/draft/skill.yaml': 'name: draft',
      '.harness/skills/draft/prompt.md': 'Draft it.',
    },
    roles: {
      draft: ({ prompt }) =>
        prompt.includes('Blue.')
          ? { status: 'PASS', notes: LOUD + SIGNING_KEY + '长文😀&'.repeat(9000) }
          : { status: 'BLOCKED', blockers: ['Which colour?'] },
    },
  });
  const { api, projectId, nthRun, approve } = await serveProject(world, chat.secrets);
  const heard = (count) =>
    until(() => Object.values(chat.received).every(({ length }) => length >= count));
  const { id: runId } = await api.runs.start.mutate({ projectId, workflow: 'news' });
  await heard(1);
  await api.runs.decide.mutate({
    runId,
    requestId: (await nthRun(0, 'waiting')).requests[0].id,
    decision: { kind: 'answered', text: 'Blue.' },
  });
  await heard(2);
  await approve(await nthRun(0, 'waiting'));
  const { url } = await nthRun(0, 'done');
  await heard(4);

  for (const [type, texts] of Object.entries(chat.received)) {
    const [gate, done] = type === 'wecom' ? ['审批', '已完成'] : ['review', 'is done'];
    expect(texts, type).toEqual(
      ['Which colour?', gate, '长文', done].map((words) => expect.stringContaining(words)),
    );
    for (const text of texts) {
      expect(text.endsWith(`\n${url}`) && text.isWellFormed(), type).toBe(true);
    }
    expect(texts[2], type).not.toMatch(/<!channel|@all|<at |<@|@所有人/);
    expect(texts[2], type).not.toContain(SIGNING_KEY);
  }
});

test('a blocked story is told once, through an outage and a kill; a refusal inside a 200 is shown', async () => {
  const chat = await startChat();
  chat.outage = [503, 'Try later'];
  const events = ['blocked'];
  const world = await scenario({
    stories: [story('A')],
    config: {
      gates: { plan: false },
      notify: {
        slack: { ...chat.channels.slack, events },
        feishu: { ...chat.channels.feishu, events, secret: '${SLACK}' },
      },
    },
    roles: { designer: () => ({ status: 'FAIL', notes: 'It cannot be designed.' }) },
  });
  const first = await serveProject(world, chat.secrets);
  await first.startRun();
  await until(() => chat.refused >= 2);
  first.child.kill('SIGKILL');
  await first.ended;
  chat.outage = undefined;

  const { api, projectId } = await serveProject(world, chat.secrets);
  const undelivered = await until(async () => {
    const { undelivered: rows } = await api.workflows.activity.query({ projectId });
    return (
      chat.received.slack.length > 0 &&
      rows.length > 0 &&
      rows.every(({ status }) => status === 'failed') &&
      rows
    );
  });
  expect(chat.received.slack).toEqual([expect.stringContaining('It cannot be designed.')]);
  expect(undelivered).toMatchObject([
    { channel: 'feishu', error: expect.stringContaining('19021') },
  ]);
});
