import fs from 'node:fs';
import os from 'node:os';
import path from 'node:path';
import { expect, onTestFinished, test } from 'vitest';
import { snapshotFolder } from '../../git/folder-snapshot';
import { Repository } from '../../git/repository';
import { writeWithFolders } from '../../system/files';
import { readRules } from './project-rules';

test.each([
  { '.claude/rules': '../shared/rules' },
  { '.claude': 'shared' },
  { '.claude/rules/team': '../../shared/rules/' },
  { '.claude/rules/a.md': '../../shared/rules/a.md', '.claude/rules/loop': 'loop' },
  { 'CLAUDE.md': 'link/a.md', link: 'shared/rules', 'AGENTS.md': '/etc/hostname' },
])('rules are found through the links %j', async (links) => {
  const root = fs.mkdtempSync(path.join(os.tmpdir(), 'harness-test-'));
  onTestFinished(() => fs.rmSync(root, { recursive: true }));
  await writeWithFolders(`${root}/tree/shared/rules/a.md`, 'Name the cause.\n');
  for (const [link, target] of Object.entries(links)) {
    fs.mkdirSync(path.dirname(`${root}/tree/${link}`), { recursive: true });
    fs.symlinkSync(target, `${root}/tree/${link}`);
  }
  const repository = await Repository.create(`${root}/project.git`);
  const commit = await snapshotFolder(repository, `${root}/tree`, {
    name: 'Test',
    email: 'test@example.com',
  });

  expect((await readRules(repository, commit)).text).toBe(
    '<!-- shared/rules/a.md -->\nName the cause.',
  );
});
