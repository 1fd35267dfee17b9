import fs from 'node:fs';
import os from 'node:os';
import path from 'node:path';
import { expect, onTestFinished, test } from 'vitest';
import { fetchCommit } from './fetch-revision';
import { git } from './git';
import { fetchBranch } from './origin';
import { Repository } from './repository';

const together = (work) => Promise.all(Array.from({ length: 8 }, work));

function scratch() {
  const folder = fs.mkdtempSync(path.join(os.tmpdir(), 'harness-test-'));
  onTestFinished(() => fs.rmSync(folder, { recursive: true }));
  return folder;
}

async function withHistory(gitDir) {
  const repository = await Repository.create(gitDir);
  const fields = {
    tree: await repository.git(['mktree'], { input: '' }),
    author: { name: 'Test', email: 'test@example.com' },
    message: 'Step',
  };
  const tip = await repository.commit({
    ...fields,
    parents: [await repository.commit({ ...fields, parents: [] })],
  });
  await together(() => repository.setRef('refs/heads/main', tip));
  return tip;
}

test('many callers at once make one whole repository, and leave nothing else', async () => {
  const folder = scratch();
  const [repository] = await together(() => Repository.create(path.join(folder, 'new/one.git')));
  expect(await repository.git(['config', '--get-all', 'core.hooksPath'])).toBe('/dev/null');
  expect(fs.readdirSync(path.join(folder, 'new'))).toEqual(['one.git']);
});

test('many fetches at once all succeed: of one commit, and from a shallow clone', async () => {
  const folder = scratch();
  const whole = path.join(folder, 'whole.git');
  const shallow = path.join(folder, 'shallow.git');
  const tip = await withHistory(whole);
  await git([
    'clone',
    '--quiet',
    '--bare',
    '--depth=1',
    '--branch=main',
    `file://${whole}`,
    shallow,
  ]);

  const first = await Repository.create(path.join(folder, 'first.git'));
  expect(await together(() => fetchCommit(first, whole, tip))).toEqual(
    Array(8).fill({ kind: 'done' }),
  );
  const second = await Repository.create(path.join(folder, 'second.git'));
  expect(
    await together(() => fetchBranch(second, { kind: 'local', location: shallow }, 'main')),
  ).toEqual(Array(8).fill({ kind: 'fetched', tip }));
});
