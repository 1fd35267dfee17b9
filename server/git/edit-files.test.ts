import fs from 'node:fs';
import os from 'node:os';
import path from 'node:path';
import { expect, onTestFinished, test } from 'vitest';
import { editTree, replaceFiles } from './edit-files';
import { Repository } from './repository';

test('an edited file keeps its executable bit, and a new one has none', async () => {
  const folder = fs.mkdtempSync(path.join(os.tmpdir(), 'harness-test-'));
  onTestFinished(() => fs.rmSync(folder, { recursive: true }));
  const repository = await Repository.create(folder);
  const id = await repository.git(['hash-object', '-w', '--stdin'], { input: 'one\n' });
  const start = await replaceFiles(repository, await repository.git(['mktree'], { input: '' }), [
    { path: 'bin/[run].sh', to: { mode: '100755', id } },
  ]);

  const tree = await editTree(repository, start, [
    { file: 'bin/[run].sh', append: 'two' },
    { file: 'notes.txt', append: 'new' },
  ]);
  expect(await repository.git(['ls-tree', '-r', '--format=%(objectmode) %(path)', tree])).toBe(
    '100755 bin/[run].sh\n100644 notes.txt',
  );
  expect(await repository.readFile(tree, 'bin/[run].sh')).toBe('one\ntwo');
});
