import fs from 'node:fs';
import os from 'node:os';
import path from 'node:path';
import { expect, onTestFinished, test } from 'vitest';
import { writeWithFolders } from '../../system/files';
import { homeAt } from '../../system/home';
import { WorkspacePool } from './pool';

test('a package cache that has outgrown its bound is removed, and a small one stays', async () => {
  const home = homeAt(fs.mkdtempSync(path.join(os.tmpdir(), 'harness-test-')));
  onTestFinished(() => fs.rmSync(home.root, { recursive: true }));
  for (const [pool, bytes] of Object.entries({ 'large-check': 2 ** 20, 'small-check': 1 })) {
    fs.mkdirSync(`${home.workspaces}/${pool}/one/in`, { recursive: true });
    await writeWithFolders(`${home.caches}/${pool}/package`, Buffer.alloc(bytes, 'x'));
  }
  await (await WorkspacePool.recover(home)).clearIdle(Date.now(), 2 ** 19);

  expect(fs.readdirSync(home.caches)).toEqual(['small-check']);
});
