import fs from 'node:fs';
import { afterAll, beforeAll, expect, test } from 'vitest';
import { stackWatcher } from '../../server/control/delivery/watch-origins';
import { findHosted } from '../../server/forges';
import { startGitea } from '../support/gitea';
import { hostOnGitea } from '../support/gitea-project';
import { inProcess, story, until } from '../support/in-process';
import { commitFiles, signEverything } from '../support/repositories';

const PICTURE = Buffer.from('\x89PNG\r\n\x1a\n of the cart', 'latin1');

let gitea;
beforeAll(async () => void (gitea = await startGitea()), 600_000);
afterAll(() => gitea?.stop());

/** A project on Gitea whose main takes no push, with its first run delivered. */
async function deliveredOnGitea(name, { config, beforeRun, ...options }) {
  const world = await inProcess({
    ...options,
    config: { gates: { plan: false, delivery: false }, ...config },
    env: { HARNESS_GITEA_URL: gitea.address },
  });
  beforeRun?.(world);
  const hosted = await hostOnGitea(gitea, name, world);
  const { projectId } = hosted;
  const base64 = fs.readFileSync(world.storyList, 'base64');
  const { id } = await world.api.runs.start.mutate({
    projectId,
    document: { name: 'prd.json', base64 },
  });
  const run = await world.finish(id);
  expect([run.reason, run.status]).toEqual([undefined, 'done']);
  return { world, run, ...hosted };
}

test('a run becomes a pull request, mends a line comment, and is merged', async () => {
  const { world, run, location, lead, merge, filesOnMain } = await deliveredOnGitea('shop', {
    stories: [story('A')],
  });
  const runId = run.id;
  const { workflows } = world.api;
  const pull = await lead('GET', 'pulls/1');
  expect(pull).toMatchObject({
    html_url: run.pullRequest,
    body: expect.stringContaining('Module A'),
  });

  const review = (event, body, comments) =>
    lead('POST', 'pulls/1/reviews', { event, body, comments });
  await review('REQUEST_CHANGES', 'Not like this');
  await review('APPROVED', 'On second thought');
  await review('COMMENT', '', [{ path: 'src/A.js', new_position: 1, body: 'Name it better' }]);
  for (const [context, state] of [
    ['lint', 'failure'],
    ['lint', 'success'],
    ['windows', 'failure'],
  ]) {
    await lead('POST', `statuses/${pull.head.sha}`, { context, state, description: 'Bad path' });
  }
  const feedback = await workflows.feedback.query({ runId });
  expect(feedback.map(({ title }) => title)).toEqual(['src/A.js: Name it better', 'windows']);

  const [{ id: comment }] = feedback;
  const next = await workflows.followUp.mutate({ runId, ids: [comment] });
  expect(await world.finish(next.id)).toMatchObject({ pullRequest: run.pullRequest });
  expect(await workflows.pullRequestState.query({ runId })).toBe('open');

  const client = await findHosted(location).connect(gitea.token);
  await client.comment(1, 'key', 'First');
  await client.comment(1, 'key', 'Second');
  expect(await lead('GET', 'issues/1/comments')).toMatchObject([
    { body: expect.stringContaining('Second') },
  ]);

  await merge(1);
  expect(await workflows.pullRequestState.query({ runId })).toBe('merged');
  expect(await filesOnMain()).toEqual(['A.js', `${comment}.js`, 'sum.js']);
});

test("a draft becomes the pull request, which shows the criteria's screenshots", async () => {
  const validator = ({ honest, output }) => {
    output('screenshots/cart.png', PICTURE);
    return { ...honest(), criteria: [{ index: 1, met: true, evidence: 'See cart.png' }] };
  };
  const { lead } = await deliveredOnGitea('draft', {
    stories: [story('A')],
    roles: { validator },
    config: { draft_pull_request: true },
  });
  const { draft, title, body } = await lead('GET', 'pulls/1');
  const assets = await lead('GET', 'issues/1/assets');
  const events = await lead('GET', 'issues/1/timeline');

  expect([draft, title]).toEqual([false, 'Example']);
  expect(events.map(({ old_title }) => old_title)).toContain('WIP: Example');
  expect(body).toContain(
    `A: It gives its id.\n\n![](<${assets[0].browser_download_url}>)\n\n## Checks`,
  );
});

/** A stack of two whose lower one is merged, after a colleague's commit has come to main. */
async function restackedOver(name, files) {
  const hosted = await deliveredOnGitea(name, {
    stories: [story('A'), story('B', ['A'])],
    config: { pull_requests: 'stack' },
    beforeRun: signEverything,
  });
  const { world, lead, merge, location } = hosted;
  const upper = async () => (await lead('GET', 'pulls/2')).head.sha;
  const before = await upper();
  await merge(1);
  await gitea.bot('DELETE', `repos/bot/${name}/branch_protections/main`);
  world.git('pull', '--quiet', location, 'main');
  commitFiles(world, files);
  world.git('push', '--quiet', location, 'main');

  const restack = stackWatcher(world.control);
  await restack();
  expect(await upper()).toBe(before);
  await until(() =>
    world.control.db.run.count({ where: { trial: true, status: { not: 'running' } } }),
  );
  await restack();
  return { ...hosted, upper, before };
}

test('what is restacked is checked before it is pushed, and signed', async () => {
  const { world, run, location, shows } = await restackedOver('signed', { 'NEWS.md': 'News\n' });
  await shows(2, 'main', 2);
  world.git('fetch', '--quiet', location, run.branch);
  expect(world.git('cat-file', 'commit', 'FETCH_HEAD')).toContain('BEGIN SSH SIGNATURE');
});

test('a pull request that would fail the checks on its new parent stays, and is told so', async () => {
  const { lead, upper, before } = await restackedOver('broken', {
    'test/only-a.test.js':
      "require('node:assert').ok(!require('node:fs').existsSync('src/B.js'));\n",
  });
  expect(await upper()).toBe(before);
  expect(await lead('GET', 'issues/2/comments')).toMatchObject([
    { body: expect.stringContaining('the checks fail') },
  ]);
});
