import { expect, test } from 'vitest';
import { latch, story, until } from '../support/in-process';
import { inProcessOnGitHub } from '../support/on-github';
import { commitFiles, shellIn } from '../support/repositories';

const A = 'feat: [A] - Module A';
const B = 'feat: [B] - Module B';

/** A has landed and is in the draft, while B's validator waits to be let go. */
async function withDraft(config) {
  const letGo = latch();
  const validator = async ({ id, honest }) => {
    if (id === 'B') await letGo;
    return honest();
  };
  const { github, world, project } = await inProcessOnGitHub({
    stories: [story('A'), story('B')],
    roles: { validator },
    config: { draft_pull_request: true, gates: { plan: false }, ...config },
  });
  const { runId } = await world.startRun(world.storyList, { project });
  const { branch } = await world.untilRun(runId, ({ pullRequest }) => pullRequest);
  const subjects = () => github.git('log', '--format=%s', `main..${branch}`).split('\n');
  return { github, world, runId, branch, subjects, letGo };
}

test('a draft opens at the first landing, gets each story as one commit, and is ready once delivered', async () => {
  const { github, world, runId, subjects, letGo } = await withDraft();
  expect(github.pulls).toMatchObject([{ draft: true, body: expect.stringContaining('[x] A') }]);
  expect(subjects()).toEqual([A]);
  expect(await world.api.workflows.pullRequestState.query({ runId })).toBe('draft');

  letGo.open();
  await until(() => subjects().length === 2);
  expect(github.pulls).toMatchObject([{ draft: true }]);
  expect(await world.finish(runId)).toMatchObject({ status: 'done' });
  expect(subjects()).toEqual([B, A]);
  expect(github.pulls).toMatchObject([
    { draft: false, body: expect.stringContaining('What was built') },
  ]);
});

test("a colleague's commit on the draft is delivered, and does not bring a dropped story back", async () => {
  const { github, world, runId, branch, subjects, letGo } = await withDraft();
  shellIn(
    world.root,
    `git clone -q -b ${branch} hosted.git colleague; cd colleague; echo ci > CI; git add .; git commit -qm 'Mend CI'; git push -q`,
  );
  await world.api.steering.drop.mutate({ runId, path: 'stories/A' });
  letGo.open();

  expect(await world.finish(runId)).toMatchObject({ status: 'done' });
  expect(subjects()).toEqual(['Mend CI', B]);
  expect(github.git('ls-tree', '--name-only', `${branch}:src`)).toBe('B.js\nsum.js');
});

test('a draft becomes the top of a stack, on a base that has moved', async () => {
  const { github, world, runId, branch, subjects, letGo } = await withDraft({
    pull_requests: 'stack',
  });
  commitFiles(world, { 'NEWS.md': 'News\n' });
  world.git('push', '--quiet', 'origin', 'main');
  letGo.open();

  expect(await world.finish(runId)).toMatchObject({ status: 'done' });
  expect(subjects()).toEqual([B, A]);
  expect(github.pulls).toMatchObject([
    { title: B, draft: false, base: `${branch}-1` },
    { title: A, base: 'main' },
  ]);
});

test('the draft of a cancelled run says so', async () => {
  const { github, world, runId } = await withDraft();
  await world.api.steering.cancel.mutate({ runId });
  await until(() => github.pulls[0].body.includes('was cancelled'));
  expect(github.pulls).toMatchObject([{ draft: true }]);
});

test('a remote on an unknown host gets a branch, and its base branch stays', async () => {
  const { github, world } = await inProcessOnGitHub({ stories: [story('A')] });
  const location = 'https://git.example.test/acme/shop.git';
  world.git('config', '--global', '--add', `url.${world.root}/hosted.git.insteadOf`, location);
  const main = github.tip('main');
  const { branch, deliveredTo } = await world.run(world.storyList, { project: { location } });

  expect([github.tip('main'), deliveredTo]).toEqual([main, branch]);
  expect(github.git('log', '-1', '--format=%s', branch)).toBe(A);
});
