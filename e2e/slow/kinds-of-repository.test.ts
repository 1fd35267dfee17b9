import fs from 'node:fs';
import { expect, test } from 'vitest';
import { tidyRepository } from '../../server/control/dispatch/tidy-repository';
import { inProcess, story } from '../support/in-process';
import { LANDS_AT_ONCE, also, blockedBecause, commitFiles, shellIn } from '../support/repositories';

test('a coder that edits a submodule is sent back and told why', async () => {
  const coder = also([], ({ round, write }) => {
    write('library/generated/cache', 'ignored by the project');
    if (round === 1) write('library/index.js', 'edited\n');
  });
  const world = await inProcess({ stories: [story('A')], roles: { coder } });
  world.write('../library/index.js', 'pinned\n');
  shellIn(`${world.root}/library`, 'git init -q; git add .; git commit -qm Library');
  world.git('-c', 'protocol.file.allow=always', 'submodule', 'add', '../library');
  commitFiles(world, {});

  const { stories } = await world.run();
  const told = world
    .calls({ skill: 'coder' })
    .map(({ prompt }) => prompt.includes('library/index.js is inside a submodule'));
  expect([stories[0].status, told.at(0), told.at(1)]).toEqual(['done', false, true]);
});

test('workspaces have the tags, the base branch, the remote and the ignore rules of the user', async () => {
  const coder = also([], ({ write }) =>
    ['.cache/x', 'scratch.log'].map((file) => write(file, 'x')),
  );
  const checks = {
    build: 'git describe | grep ^v1 && git diff --stat main && git diff --stat origin/main',
    lint: 'test $(git remote get-url origin) = https://example.com/team/app.git',
    test: 'node run-tests.js',
  };
  const world = await inProcess({ stories: [story('A')], roles: { coder }, config: { checks } });
  world.git('remote', 'add', 'origin', 'https://me:made-up@example.com/team/app.git');
  world.git('tag', '-am', 'First', 'v1');
  world.git('config', '--global', 'core.excludesFile', '~/ignored');
  world.write('../ignored', '.cache/\n');
  world.write('.git/info/exclude', '*.log\n');

  expect(await world.run()).toMatchObject(LANDS_AT_ONCE);
  expect(world.git('diff', '--name-only', 'v1', 'main')).toBe('src/A.js\ntest/A.test.js');
});

test('a SHA-256 repository works, in workspaces too', async () => {
  const checks = { build: 'git log --oneline', test: 'node run-tests.js' };
  const world = await inProcess({ stories: [story('A')], config: { checks } });
  shellIn(
    world.repo,
    'rm -rf .git; git init -qb main --object-format=sha256; git add .; git commit -qm Start',
  );

  expect(await world.run()).toMatchObject(LANDS_AT_ONCE);
  expect(world.show('main', 'src/A.js')).toContain('"A"');
});

test('a partial clone works, although its remote is out of reach', async () => {
  const world = await inProcess({ stories: [story('A')] });
  commitFiles(world, { 'README.md': '# Newer\n' });
  world.git('config', 'uploadpack.allowFilter', 'true');
  world.git('tag', 'v0', 'HEAD~');
  world.git('clone', '--filter=blob:none', `file://${world.repo}`, '../partial');
  const location = `${world.root}/partial`;
  shellIn(location, 'git remote set-url origin file:///nowhere');

  expect(await world.run(world.storyList, { project: { location } })).toMatchObject(LANDS_AT_ONCE);
  expect(fs.existsSync(`${location}/src/A.js`)).toBe(true);
});

test('a check that watches is refused before it runs', async () => {
  const files = { 'package.json': JSON.stringify({ scripts: { test: 'node --test --watch' } }) };
  const world = await inProcess({
    stories: [story('A')],
    files,
    config: { checks: { test: 'npm test' } },
  });

  expect(blockedBecause(await world.run())).toContain('`node --test --watch` runs in watch mode');
});

test('a folder of a monorepo is the project: its commands, its rules and its scope', async () => {
  const files = {
    'shop/package.json': JSON.stringify({ scripts: { test: 'node --test' } }),
    'shop/AGENTS.md': 'Prices are whole cents.\n',
    'shop/old.test.js': '',
    'other/AGENTS.md': 'Not ours.\n',
  };
  const own = {
    'shop/a.js': 'exports.a = 1;\n',
    'shop/a.test.js': "require('node:assert').equal(require('./a.js').a, 1);\n",
  };
  const coder = ({ write, output, round }) => {
    for (const [file, text] of Object.entries(own)) write(file, text);
    if (round === 1) write('other/stray.js', '');
    output('implementation.md', '# A\n');
    return { status: 'PASS', files_touched: Object.keys(own) };
  };
  const world = await inProcess({
    stories: [story('A', [], { files: ['shop', 'other'] })],
    files,
    roles: { coder },
    config: { checks: { test: 'exit 1' } },
  });
  const summary = await world.run(world.storyList, { project: { location: `${world.repo}/shop` } });

  expect(summary).toMatchObject({ status: 'done', stories: [{ rounds: 2 }] });
  expect(world.git('diff', '--name-only', 'main~', 'main').split('\n')).toEqual(Object.keys(own));
  const { prompt } = world.calls({ skill: 'coder' })[1];
  for (const text of [
    'cd shop && npm run test',
    'whole cents',
    'other/stray.js is outside the project',
  ]) {
    expect(prompt).toContain(text);
  }
  expect(prompt).not.toMatch(/rules\/other|Not ours/);
});

test('an ended run is left two refs and no loose object, and its diffs can still be read', async () => {
  const world = await inProcess({ stories: [story('A')] });
  const { projectId, runId } = await world.startRun();
  const { branch } = await world.finish(runId);
  const repository = world.control.repositoryOf(projectId);
  const refs = async () =>
    (await repository.git(['for-each-ref', '--format=%(refname)'])).split('\n');
  const attempts = await repository.git([
    'for-each-ref',
    '--format=%(objectname)',
    'refs/attempts',
  ]);
  const later = Date.now() + 3_600_000;
  await tidyRepository(world.control, projectId, new Set(), later);

  expect(await refs()).toEqual([
    expect.stringMatching(/^refs\/fetched/),
    `refs/heads/${branch}`,
    `refs/runs/${runId}`,
  ]);
  expect(await repository.git(['count-objects'])).toMatch(/^0 objects/);
  expect((await repository.git(['rev-list', '--all'])).split('\n')).toEqual(
    expect.arrayContaining(attempts.split('\n')),
  );
  await tidyRepository(world.control, projectId, new Set([runId]), later);
  expect(await refs()).not.toContain(`refs/runs/${runId}`);
});
