import { afterAll, beforeAll, expect, test } from 'vitest';
import { labelWatcher } from '../../server/control/triggers/labels';
import { startGitea } from '../support/gitea';
import { hostOnGitea } from '../support/gitea-project';
import { inProcess, story, until } from '../support/in-process';

const PICTURE = Buffer.from('\x89PNG\r\n\x1a\n of the empty cart', 'latin1');

let gitea;
beforeAll(async () => void (gitea = await startGitea()), 600_000);
afterAll(() => gitea?.stop());

test('a labelled issue becomes a merged pull request that closes it, and the work goes on from there', async () => {
  const plans = [[story('A')], [story('B')]];
  const world = await inProcess({
    roles: {
      'story-splitter': () => ({ status: 'PASS', stories: plans.shift() }),
      coder: ({ honest }) => ({ ...honest(), followup: ['Old carts are never removed.'] }),
      validator: ({ id, round, honest }) =>
        id === 'A' && round === 1 ? { status: 'FAIL', notes: 'Phones lose it.' } : honest(),
      explainer: ({ input }) => ({ status: 'PASS', answer: `It says: ${input('design-v2.md')}` }),
    },
    env: { HARNESS_GITEA_URL: gitea.address },
  });
  const { projectId, lead, merge, filesOnMain } = await hostOnGitea(gitea, 'shop', world);
  const look = labelWatcher(world.control);
  const runs = () => world.api.runs.list.query({ projectId });
  const comments = async () => (await lead('GET', 'issues/1/comments')).map(({ body }) => body);

  await lead('POST', 'issues', { title: 'Carts vanish', body: 'A cart is empty after a night.' });
  const picture = new FormData();
  picture.set('attachment', new File([PICTURE], 'cart.png'));
  await lead('POST', 'issues/1/assets', picture);
  const talk = ['Also on phones.', 'And on tablets.', 'Keep it for a week.'];
  for (const body of talk) await lead('POST', 'issues/1/comments', { body });
  await look();
  expect(await runs()).toEqual([]);

  await lead('POST', 'labels', { name: 'story-harness', color: '#00aabb' });
  await lead('POST', 'issues/1/labels', { labels: ['story-harness'] });
  await look();
  const [{ id: runId }] = await runs();
  await until(async () => (await comments()).at(-1).includes('waiting for a decision'));
  const [splitter] = world.calls({ skill: 'story-splitter' });
  expect(splitter.prompt).toMatch(/^A cart is empty after a night.$[^]*^Keep it for a week.$/m);
  expect(splitter.prompt).toMatch(/attachments\/\w+-picture-1.png/);

  const { status, pullRequest } = await world.finish(runId);
  expect(status).toBe('done');
  await until(async () => (await comments()).at(-1).includes('has finished'));
  expect(await comments()).toEqual([...talk, expect.stringContaining(pullRequest)]);
  await labelWatcher(world.control)();
  expect(await runs()).toHaveLength(1);

  await merge(2);
  await until(async () => (await lead('GET', 'issues/1')).state === 'closed', 'the issue to close');
  expect(await filesOnMain()).toEqual(['A.js', 'sum.js']);

  expect(await world.api.memory.list.query({ projectId })).toMatchObject([{ accepted: false }]);
  const [entry] = await world.api.backlog.list.query({ projectId });
  const second = await world.api.backlog.start.mutate({ projectId, ids: [entry.id] });
  expect((await world.finish(second.id)).status).toBe('done');
  expect(world.calls({ skill: 'designer', id: 'B' })[0].prompt).toMatch(/design of A[^]*Of A\./);

  const landed = { runId, path: 'stories/A' };
  await world.api.steering.askStory.mutate({ ...landed, text: 'Why this way?' });
  const answer = await until(
    async () => (await world.api.steering.thread.query(landed)).at(-1).answer.text,
  );
  expect(answer).toContain('Of A.');
});
