import fs from 'node:fs';
import { expect, test } from 'vitest';
import { forgeOf } from '../../server/control/delivery/connect';
import { inProcess, story } from '../support/in-process';
import { LANDS_AT_ONCE, also, commitFiles, shellIn } from '../support/repositories';

const POINTER = /^version https:\/\/git-lfs/;

async function withLfs(size) {
  const coder = also(['art/new.bin'], ({ read, write, cwd }) => {
    expect(read('art/old.bin')).toBe('old picture\n');
    expect(shellIn(cwd, 'git status --porcelain art')).toBe('');
    fs.truncateSync(write('art/new.bin', 'new picture\n'), size);
  });
  const build = 'grep -q "old picture" art/old.bin && ! grep -qs git-lfs art/new.bin';
  const world = await inProcess({
    stories: [story('A', [], { files: ['art'] })],
    roles: { coder },
    config: { checks: { build, test: 'node run-tests.js' } },
  });
  shellIn(world.repo, 'git lfs install; git lfs track "*.bin"');
  commitFiles(world, { 'art/old.bin': 'old picture\n' });
  return world;
}

test('workspaces have the contents of LFS files, and a large new one is delivered under LFS', async () => {
  const size = 101 * 2 ** 20;
  const world = await withLfs(size);

  expect(await world.run()).toMatchObject(LANDS_AT_ONCE);
  expect(world.show('main', 'art/new.bin')).toMatch(POINTER);
  expect([
    fs.statSync(`${world.repo}/art/new.bin`).size,
    world.git('status', '--porcelain'),
  ]).toEqual([size, '']);
});

test('a remote gets the contents of a new LFS file', async () => {
  const world = await withLfs(12);
  const location = `file://${world.root}/remote.git`;
  shellIn(world.repo, `git init -qb main --bare ../remote.git; git push -q ${location} main`);

  expect(await world.run(world.storyList, { project: { location } })).toMatchObject(LANDS_AT_ONCE);
  expect(shellIn(world.root, `git clone -q ${location} clone; cat clone/art/new.bin`)).toBe(
    'new picture',
  );
});

test('no run starts while the contents of LFS files cannot be had', async () => {
  const world = await withLfs(12);
  fs.rmSync(`${world.repo}/.git/lfs/objects`, { recursive: true });

  await expect(world.startRun()).rejects.toThrow('The LFS files of main cannot be read');
});

async function withGitCrypt(touched, work) {
  const build = 'test ! -e vault/new.txt || grep -q "new words" vault/new.txt';
  const world = await inProcess({
    stories: [story('A', [], { files: ['vault'] })],
    roles: { coder: also(touched, work) },
    config: { checks: { build, test: 'node run-tests.js' }, max_rounds: 1 },
  });
  shellIn(world.repo, 'git-crypt init');
  commitFiles(world, {
    '.gitattributes': 'vault/** filter=git-crypt\n',
    'vault/old.txt': 'old words\n',
  });
  return world;
}

const addsAFile = ({ write }) => write('vault/new.txt', 'new words\n');

test('a file under a git-crypt path lands encrypted, and agents cannot read the old ones', async () => {
  const world = await withGitCrypt(['vault/new.txt'], (call) => {
    expect(call.read('vault/old.txt')).toContain('GITCRYPT');
    addsAFile(call);
  });

  expect(await world.run()).toMatchObject(LANDS_AT_ONCE);
  expect(fs.readFileSync(`${world.repo}/vault/new.txt`, 'utf8')).toBe('new words\n');
  expect(world.git('cat-file', '--batch-all-objects', '--batch')).not.toMatch(/^new words$/m);
});

test('an encrypted file that is moved is not encrypted twice', async () => {
  const world = await withGitCrypt(['vault/old.txt', 'vault/moved.txt'], ({ cwd }) =>
    shellIn(cwd, 'mv vault/old.txt vault/moved.txt'),
  );

  expect(await world.run()).toMatchObject(LANDS_AT_ONCE);
  expect(fs.readFileSync(`${world.repo}/vault/moved.txt`, 'utf8')).toBe('old words\n');
});

test('a story that changes an encrypted file, which it cannot read, does not land', async () => {
  const world = await withGitCrypt(['vault/old.txt'], ({ cwd }) =>
    shellIn(cwd, 'echo more >> vault/old.txt'),
  );
  const { stories } = await world.run();

  expect(stories[0].reason.en).toContain('only a person can change it');
  expect(world.show('main', 'src/A.js')).toBeUndefined();
});

test('in a locked repository, a story that adds an encrypted file does not land', async () => {
  const world = await withGitCrypt(['vault/new.txt'], addsAFile);
  shellIn(world.repo, 'git-crypt lock');
  const { stories } = await world.run();

  expect(stories[0].reason.en).toContain('"git-crypt", which is not set up');
  expect(world.git('log', '--all', '--format=%s', '--', 'vault/new.txt')).toBe('');
});

test.each([
  'git@work:team/app.git',
  'work:team/app',
  'ssh://git@work/team/app.git',
  'short:team/app',
])('%s is known to be on GitHub, by the aliases of SSH and git', async (location) => {
  const world = await inProcess({ runner: false });
  world.write('../.ssh/config', 'Host work\n  HostName github.com\n');
  world.git('config', '--global', 'url.https://github.com/.insteadOf', 'short:');

  expect(await forgeOf({ kind: 'remote', location })).toMatchObject({ fullName: 'team/app' });
});
