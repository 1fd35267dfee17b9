import fs from 'node:fs/promises';
import path from 'node:path';
import { removeAll } from '../../../system/files';
import { realPath } from '../../../system/sandbox/mounts';
import type { Workspace } from '../../workspace/workspace';

/** The files, links and folders of a checkout that have such a name. Links are not followed. */
export async function entriesNamed(name: RegExp, folder: string): Promise<string[]> {
  const found: string[] = [];
  for (const entry of await fs.readdir(folder, { withFileTypes: true })) {
    const file = path.join(folder, entry.name);
    if (name.test(entry.name)) found.push(file);
    else if (entry.isDirectory() && !['.git', 'node_modules'].includes(entry.name)) {
      found.push(...(await entriesNamed(name, file)));
    }
  }
  return found;
}

/** Takes files out of a checkout while `work` runs. A kill loses them, so it is not for writers. */
export async function withFilesAside<T>(
  { scratch }: Pick<Workspace, 'scratch'>,
  files: string[],
  work: () => Promise<T>,
): Promise<T> {
  const moves = files.map((file, index) => ({
    file,
    folder: realPath(path.dirname(file)),
    aside: path.join(scratch, `aside-${index}`),
  }));
  for (const { file, aside } of moves) await fs.rename(file, aside);
  const result = await work();
  for (const { file, folder, aside } of moves.toReversed()) {
    // The agent may have put a link that leads out of the checkout in the folder's place.
    if (realPath(path.dirname(file)) !== folder) continue;
    await removeAll(file);
    await fs.rename(aside, file);
  }
  return result;
}
