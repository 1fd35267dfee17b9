import fs from 'node:fs';
import { afterAll, beforeAll, expect, test } from 'vitest';
import { stackWatcher } from '../../server/control/delivery/watch-origins';
import { findHosted } from '../../server/forges';
import { startGitea } from '../support/gitea';
import { inProcess, story, until } from '../support/in-process';

let gitea;
beforeAll(async () => void (gitea = await startGitea()), 600_000);
afterAll(() => gitea?.stop());

/** A project on Gitea whose main takes no push, with its first run delivered. */
async function deliveredOnGitea(name, { config, ...options }) {
  const world = await inProcess({
    ...options,
    config: { gates: { plan: false, delivery: false }, ...config },
    env: { HARNESS_GITEA_URL: gitea.address },
  });
  const repo = `repos/bot/${name}`;
  const location = `${gitea.address.replace('//', `//bot:${gitea.token}@`)}/bot/${name}.git`;
  await gitea.bot('POST', 'user/repos', { name, private: true });
  await gitea.bot('PUT', `${repo}/collaborators/lead`, { permission: 'write' });
  world.git('push', location, 'main');
  await gitea.bot('POST', `${repo}/branch_protections`, { rule_name: 'main' });
  const { id: projectId } = await world.addProject({ location });
  await world.api.variables.set.mutate({ projectId, name: 'GITEA_TOKEN', value: gitea.token });
  const base64 = fs.readFileSync(world.storyList, 'base64');
  const { id } = await world.api.runs.start.mutate({
    projectId,
    document: { name: 'prd.json', base64 },
  });
  const run = await world.finish(id);
  expect([run.reason, run.status]).toEqual([undefined, 'done']);
  const lead = (method, route, body) => gitea.lead(method, `${repo}/${route}`, body);
  return {
    world,
    run,
    location,
    lead,
    /** Gitea refuses until it has looked at the newest push. */
    merge: (number) =>
      until(
        () =>
          lead('POST', `pulls/${number}/merge`, { Do: 'squash' }).then(
            () => true,
            () => false,
          ),
        `the merge of #${number}`,
      ),
    async filesOnMain() {
      return (await lead('GET', 'contents/src')).map((file) => file.name);
    },
  };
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

test('three stories become a stack, which is restacked as it is mended and merged', async () => {
  const { world, run, lead, merge, filesOnMain } = await deliveredOnGitea('stack', {
    stories: [story('A'), story('B', ['A']), story('C', ['B'])],
    config: { pull_requests: 'stack' },
  });
  const runId = run.id;
  const restack = stackWatcher(world.control);
  /** Gitea works out what a pull request changes a moment after each push. */
  const shows = (number, base, files) =>
    until(async () => {
      const pull = await lead('GET', `pulls/${number}`);
      return (
        pull.base.ref === base && pull.changed_files === files && pull.merge_base === pull.base.sha
      );
    }, `#${number} on ${base}`);
  await restack();
  await shows(1, 'main', 2);
  await shows(3, `${run.branch}-2`, 2);

  const comments = [{ path: 'src/B.js', new_position: 1, body: 'Name it better' }];
  await lead('POST', 'pulls/2/reviews', { event: 'COMMENT', comments });
  const [{ id: comment, title }] = await world.api.workflows.feedback.query({ runId });
  expect(title).toBe('#2 src/B.js: Name it better');
  const next = await world.api.workflows.followUp.mutate({ runId });
  expect(await world.finish(next.id)).toMatchObject({ status: 'done' });
  await restack();
  await shows(2, `${run.branch}-1`, 4);
  await shows(3, `${run.branch}-2`, 2);

  await merge(1);
  await restack();
  await shows(2, 'main', 4);
  await merge(2);
  await restack();
  await shows(3, 'main', 2);
  await merge(3);
  expect(await filesOnMain()).toEqual(['A.js', 'B.js', 'C.js', `${comment}.js`, 'sum.js']);
});
