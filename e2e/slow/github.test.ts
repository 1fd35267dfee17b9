import { expect, test } from 'vitest';
import { FULL_NAME, GITHUB_SECRETS, sendEvent, startGitHub } from '../support/github-stand-in';
import { scenario, story } from '../support/scenario';
import { example, serveProject } from '../support/workflows';

const SECRETS = { ...GITHUB_SECRETS, DATABASE_PASSWORD: 'made-up-password' };

async function onGitHub(options) {
  const github = await startGitHub();
  const world = await scenario({ ...options, env: github.env });
  github.host(world);
  function push(ref, files) {
    for (const [file, text] of Object.entries(files)) world.write(file, text);
    world.git('add', '--all');
    world.git('commit', '--quiet', '--message', 'A change');
    world.git('push', '--quiet', 'origin', `HEAD:${ref}`);
    return world.git('rev-parse', 'HEAD');
  }
  return { github, world, push, ...(await serveProject(world, SECRETS, github.url)) };
}

test("pr-review waits for a fork's approval, ignores its .harness, and comments once", async () => {
  const bothStarted = [];
  const sideBySide = (result) => async (call) => {
    expect(call.read('.harness/tasks/pr-review.yaml')).toContain('lint-review');
    expect(Object.keys(call.env).filter((name) => name in SECRETS)).toEqual([]);
    expect(call.read('src/new.js')).toBe('added');
    await new Promise(
      (resolve) => bothStarted.push(resolve) === 2 && bothStarted.forEach((each) => each()),
    );
    return { status: 'PASS', ...result };
  };
  const { github, world, push, hook, nthRun, approve, runs, notes } = await onGitHub({
    files: example('pr-review'),
    roles: {
      'lint-review': sideBySide({ findings: ['src/new.js:1 is not JavaScript'] }),
      'test-gen': sideBySide({ proposed: [] }),
      'review-summary': ({ prompt }) => ({
        status: 'PASS',
        comment: `@acme/everyone ${/src\/new.js:1[^"]+/.exec(prompt)[0]}`,
      }),
    },
  });
  const base = { sha: github.tip('main'), repo: { full_name: FULL_NAME } };
  const sha = push('refs/pull/7/head', {
    'src/new.js': 'added',
    '.harness/tasks/pr-review.yaml': 'name: other\nsteps: []\n',
  });
  const opened = {
    action: 'opened',
    pull_request: {
      number: 7,
      title: 'New',
      draft: false,
      base,
      head: { sha, ref: 'new', repo: { full_name: 'someone/shop' } },
    },
  };
  github.comments.push(...[1, 2, 3].map((id) => ({ id, issue: 7, body: 'Earlier talk' })));
  github.loseNextAnswer = true;

  expect(await sendEvent(hook, 'pull_request', opened, { secret: 'wrong' })).toBe(401);
  expect(
    await sendEvent(hook, 'pull_request', { ...opened, repository: { full_name: 'acme/other' } }),
  ).toBe(200);
  expect([
    await sendEvent(hook, 'pull_request', opened),
    await sendEvent(hook, 'pull_request', opened),
  ]).toEqual([202, 202]);
  const held = await nthRun(0, 'waiting');
  expect(held).toMatchObject({
    title: 'pr-review: #7 New',
    requests: [{ path: 'allow-this-fork' }],
  });
  expect(held.outputs['allow-this-fork'].files).toEqual([
    '.harness/tasks/pr-review.yaml',
    'src/new.js',
  ]);
  expect(world.calls()).toEqual([]);

  await approve(held);
  await approve(await nthRun(0, 'waiting'));
  await nthRun(0, 'done');
  expect(github.loseNextAnswer).toBe(false);
  expect(github.comments.slice(3)).toMatchObject([
    {
      issue: 7,
      body: expect.stringContaining('@\u200Bacme/everyone src/new.js:1 is not JavaScript'),
    },
  ]);
  await sendEvent(hook, 'pull_request', { ...opened, action: 'closed' });
  await notes(2);
  expect(await runs()).toHaveLength(1);
});

test('delivery opens a pull request, and its feedback becomes stories that update it', async () => {
  const { github, world, api, projectId, nthRun } = await onGitHub({
    stories: [story('A')],
    config: { gates: { plan: false, delivery: false } },
  });
  const main = github.tip('main');
  github.loseNextAnswer = true;
  const list = {
    project: 'Shop',
    userStories: [
      { id: 'A', title: 'Module A', acceptanceCriteria: ['It gives its id.'], dependsOn: [] },
    ],
  };
  await api.runs.start.mutate({
    projectId,
    document: { name: 'prd.json', base64: btoa(JSON.stringify(list)) },
  });
  const run = await nthRun(0, 'done');
  expect(github.pulls).toMatchObject([
    {
      head: run.branch,
      base: 'main',
      title: 'Shop',
      body: expect.stringContaining('Module A'),
      html_url: run.pullRequest,
    },
  ]);

  const comment = { path: 'src/A.js', diff_hunk: '@@', user: { login: 'reviewer' } };
  github.reviewComments.push(
    { ...comment, id: 1, body: 'Outdated' },
    { ...comment, id: 2, line: 1, body: 'Name it better' },
    { ...comment, id: 4, line: 1, body: 'Settled', resolved: true },
    { ...comment, id: 3, line: 1, in_reply_to_id: 2, body: 'Such as B' },
  );
  github.checkRuns.push(
    { id: 8, name: 'lint', conclusion: 'success', output: {} },
    {
      id: 9,
      name: 'windows',
      conclusion: 'failure',
      app: { slug: 'github-actions' },
      output: { annotations_count: 1 },
    },
  );
  github.annotations.push({ path: 'src/A.js', start_line: 1, message: 'Bad path' });
  github.logs[9] = 'Building\n##[error]Exit code 1\nCleaning up';
  expect((await world.harness('follow-up', run.id, '--list')).feedback.map(({ id }) => id)).toEqual(
    ['comment-2', 'check-9'],
  );
  const next = await world.harness('follow-up', run.id, 'comment-2');
  expect(next).toMatchObject({
    code: 0,
    branch: run.branch,
    stories: [{ id: 'comment-2', status: 'done' }],
  });
  expect(world.calls({ skill: 'coder', id: 'comment-2' })[0].prompt).toMatch(
    /Name it better[^]*Such as B/,
  );
  expect(github.pulls).toMatchObject([
    { body: expect.stringMatching(/Module A[^]*^# Follow-up to #1$[^]*Name it better/m) },
  ]);
  expect(github.pulls[0].body).not.toContain('Ready for');
  expect(github.git('log', '-1', '--format=%s', run.branch)).toBe(
    'fix: address review of src/A.js',
  );
  expect(github.git('ls-tree', '--name-only', `${run.branch}:src`).split('\n')).toEqual([
    'A.js',
    'comment-2.js',
    'sum.js',
  ]);
  expect(await api.workflows.feedback.query({ runId: run.id })).toMatchObject([
    {
      id: 'check-9',
      text: 'src/A.js:1: Bad path\n\nThe end of its log:\nBuilding\n##[error]Exit code 1',
    },
  ]);
  github.logs = {};

  github.fineGrained = true;
  github.jobs.push(
    { id: 8, name: 'lint', conclusion: 'success' },
    {
      id: 9,
      name: 'windows',
      conclusion: 'failure',
      steps: [{ name: 'Build', conclusion: 'failure' }],
    },
  );
  github.statuses.push(
    ...[
      ['docs', 'error'],
      ['deploy', 'failure'],
      ['deploy', 'success'],
    ].map(([context, state], id) => ({ id, context, state })),
  );
  github.reviews.push(
    ...[
      ['one', 'CHANGES_REQUESTED'],
      ['two', 'CHANGES_REQUESTED'],
      ['one', 'APPROVED'],
    ].map(([login, state], id) => ({ id, user: { login }, state, body: 'Words' })),
  );
  expect(await api.workflows.feedback.query({ runId: run.id })).toMatchObject([
    { id: 'review-1' },
    { id: 'check-9', text: 'The step "Build" failed.' },
    { id: 'status-0' },
  ]);
  expect(github.tip('main')).toBe(main);
  github.pulls[0].merged = true;
  expect(await api.workflows.pullRequestState.query({ runId: run.id })).toBe('merged');
  expect(Object.keys(world.calls()[0].env).filter((name) => name in SECRETS)).toEqual([
    'DATABASE_PASSWORD',
  ]);
});

test("harness run takes an issue's address, and the issue hears of the end before it exits", async () => {
  const { github, world, child, ended } = await onGitHub({ stories: [story('A')] });
  child.kill('SIGTERM');
  await ended;
  const address = `${github.address}/${FULL_NAME}/issues/4`;
  github.issues.push({ number: 4, title: 'Carts', body: 'They vanish.', html_url: address });

  expect(await world.run(address, '--repo', github.url)).toMatchObject({ code: 0 });
  expect(github.pulls).toMatchObject([{ title: 'Carts' }]);
  expect(github.comments).toMatchObject([
    { issue: 4, body: expect.stringContaining('has finished') },
  ]);
});

test('doc-sync follows a push with a pull request, and with none when the documentation is right', async () => {
  const { github, push, hook, nthRun, approve } = await onGitHub({
    files: example('doc-sync'),
    roles: {
      'doc-writer': ({ prompt, write }) => {
        if (prompt.includes('+--verbose')) write('README.md', 'Use --verbose.\n');
        return { status: 'PASS' };
      },
      'second-check': () => ({ status: 'PASS' }),
    },
  });
  const pushed = (files, options) =>
    sendEvent(
      hook,
      'push',
      { ref: 'refs/heads/main', before: github.tip('main'), after: push('main', files) },
      options,
    );
  await pushed({ 'flags.txt': '--verbose\n' }, { form: true });
  await approve(await nthRun(0, 'waiting'));
  const { branch } = await nthRun(0, 'done');
  expect(github.git('show', `${branch}:README.md`)).toBe('Use --verbose.');
  await pushed({ 'notes.txt': 'Nothing new.\n' });
  await nthRun(1, 'done');
  expect(github.pulls).toHaveLength(1);
});

test("an issue's address, given in a clone, starts a run of the project that has the token", async () => {
  const { github, world, runs } = await onGitHub({ stories: [story('A')] });
  const address = `${github.address}/${FULL_NAME}/issues/4`;
  github.issues.push({
    number: 4,
    title: 'Carts vanish',
    html_url: address,
    user: { login: 'customer' },
    labels: [],
    body: 'It is empty.',
  });

  const { stderr } = await world.harness('run', address, '--no-wait');

  expect(stderr).toContain('is waiting for review');
  expect(await runs()).toMatchObject([{ title: 'Carts vanish' }]);
});
