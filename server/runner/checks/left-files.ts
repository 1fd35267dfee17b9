import fs from 'node:fs/promises';
import path from 'node:path';
import { execa } from 'execa';
import type { Workspace } from '../workspace/workspace';

/** A tool's own notes, which only make its next run quicker. */
const OWN_NOTES = [
  '.git',
  '.*cache',
  '__pycache__',
  '.vite',
  '.vite-temp',
  '.tmp',
  '*.tsbuildinfo',
];

/** Whether a file in the checkout has been written since, installed packages included. */
export async function wroteSince(workspace: Workspace, since: number): Promise<boolean> {
  const stamp = path.join(workspace.folder, 'stamp');
  await fs.writeFile(stamp, '');
  await fs.utimes(stamp, since / 1000, since / 1000);
  const notes = OWN_NOTES.flatMap((name) => ['-name', name, '-prune', '-o']);
  const written = ['!', '-type', 'd', '-cnewer', stamp, '-print', '-quit'];
  const found = await execa('find', ['.', ...notes, ...written], {
    cwd: workspace.tree,
    reject: false,
  });
  return found.failed || found.stdout !== '';
}
