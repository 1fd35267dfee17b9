import { randomUUID } from 'node:crypto';
import fs from 'node:fs/promises';
import path from 'node:path';

/** For `.catch`: a file that is not there gives `undefined`; any other error stays one. */
export function ifMissing(error: NodeJS.ErrnoException): undefined {
  if (error.code !== 'ENOENT' && error.code !== 'ENOTDIR') throw error;
  return undefined;
}

export const isWithin = (folder: string, file: string): boolean =>
  file === folder || file.startsWith(folder.endsWith(path.sep) ? folder : folder + path.sep);

export const readIfThere = (file: string): Promise<string | undefined> =>
  fs.readFile(file, 'utf8').catch(ifMissing);

export const namesIn = async (folder: string): Promise<string[]> =>
  (await fs.readdir(folder).catch(ifMissing)) ?? [];

export async function writeWithFolders(file: string, content: string | Buffer): Promise<void> {
  await fs.mkdir(path.dirname(file), { recursive: true });
  await fs.writeFile(file, content);
}

/** Private to the user, on disk before it returns, and never seen half written. */
export async function writeDurably(file: string, content: string | Buffer): Promise<void> {
  await fs.mkdir(path.dirname(file), { recursive: true });
  const draft = `${file}.${randomUUID()}`;
  await fs.writeFile(draft, content, { mode: 0o600, flush: true });
  await fs.rename(draft, file);
}

async function unlockFolders(target: string): Promise<void> {
  if (!(await fs.lstat(target).catch(ifMissing))?.isDirectory()) return;
  await fs.chmod(target, 0o700).catch(ifMissing);
  const entries = (await fs.readdir(target, { withFileTypes: true }).catch(ifMissing)) ?? [];
  for (const entry of entries) {
    if (entry.isDirectory()) await unlockFolders(path.join(target, entry.name));
  }
}

/** Also folders that are read-only, such as Go's module cache, or what a test leaves behind. */
export function removeAll(target: string): Promise<void> {
  const remove = (): Promise<void> =>
    fs.rm(target, { recursive: true, force: true, maxRetries: 3 });
  return remove().catch((error: NodeJS.ErrnoException) =>
    error.code === 'EACCES' ? unlockFolders(target).then(remove) : Promise.reject(error),
  );
}

/** Regular files below a folder, as relative paths with `/`. Links are not followed. */
export async function listFiles(folder: string): Promise<string[]> {
  const entries = (await fs.readdir(folder, { withFileTypes: true }).catch(ifMissing)) ?? [];
  const found = await Promise.all(
    entries.map(async (entry) => {
      if (entry.isDirectory()) {
        return (await listFiles(path.join(folder, entry.name))).map(
          (file) => `${entry.name}/${file}`,
        );
      }
      return entry.isFile() ? [entry.name] : [];
    }),
  );
  return found.flat().sort();
}
