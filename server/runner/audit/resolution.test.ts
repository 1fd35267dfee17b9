import fs from 'node:fs';
import os from 'node:os';
import { expect, onTestFinished, test } from 'vitest';
import { mergeCommits } from '../../git/merge';
import { Repository } from '../../git/repository';
import { testsLostIn } from './resolution';

test('a resolution loses a test that either side added, but not one that a side removed', async () => {
  const folder = fs.mkdtempSync(`${os.tmpdir()}/harness-test-`);
  onTestFinished(() => fs.rmSync(folder, { recursive: true }));
  const repository = await Repository.create(`${folder}/repo.git`);
  const description = { message: 'Tests', author: { name: 'Test', email: 'test@example.com' } };
  async function commit(titles, ...parents) {
    const input = titles.map((title) => `test('${title}', () => {});\n`).join('');
    const blob = await repository.git(['hash-object', '-w', '--stdin'], { input });
    const tree = await repository.git(['mktree'], { input: `100644 blob ${blob}\ta.test.js\n` });
    return repository.commit({ ...description, tree, parents });
  }
  const start = await commit(['kept', 'removed']);
  const ours = await commit(['kept', 'removed', 'ours'], start);
  const theirs = await commit(['kept', 'theirs'], start);
  const merge = await mergeCommits(repository, ours, theirs, description);

  expect(await testsLostIn(repository, merge, await commit(['kept', 'ours']))).toEqual([
    'a.test.js: theirs',
  ]);
});
