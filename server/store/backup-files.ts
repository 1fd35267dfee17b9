import fs from 'node:fs/promises';
import path from 'node:path';
import { ifMissing, namesIn, removeAll } from '../system/files';
import type { Home } from '../system/home';

/**
 * What belongs to a running server, can be made again, or is a sign-in: format 1 kept one in
 * `claude/`. Projects are copied apart, since their files change.
 */
function isLeftOut(home: Home, name: string): boolean {
  const file = path.join(home.root, name);
  return (
    file.startsWith(home.database) ||
    [
      home.postgresMark,
      home.serverLock,
      home.serverFile,
      home.runner,
      home.signIn,
      path.join(home.root, 'claude'),
      home.backups,
      home.projects,
    ].includes(file)
  );
}

const isTransient = (file: string): boolean =>
  file.endsWith('.lock') || path.basename(file).startsWith('tmp_');

/**
 * A file that vanishes meanwhile was a draft, or a dropped part of a log. Objects come after the
 * refs that name them.
 */
async function copyFolder(from: string, to: string): Promise<void> {
  const entries = (await fs.readdir(from, { withFileTypes: true }).catch(ifMissing)) ?? [];
  await fs.mkdir(to, { recursive: true, mode: 0o700 });
  for (const entry of entries.toSorted(
    (a, b) => Number(a.name === 'objects') - Number(b.name === 'objects'),
  )) {
    const source = path.join(from, entry.name);
    const target = path.join(to, entry.name);
    if (entry.isDirectory()) await copyFolder(source, target);
    else if (entry.isFile() && !isTransient(source) && !(await fs.stat(target).catch(ifMissing))) {
      await copyWhole(source, target).catch(ifMissing);
    }
  }
}

async function copyWhole(source: string, target: string): Promise<void> {
  const draft = path.join(path.dirname(target), `tmp_${path.basename(target)}`);
  await fs.rm(draft, { force: true });
  await fs.copyFile(source, draft, fs.constants.COPYFILE_FICLONE);
  await fs.rename(draft, target);
}

/**
 * Copies a data folder's files, apart from its database. In its folders nothing is replaced or
 * removed, since their files only ever grow in number.
 * Gives the names of the files at the top that were replaced by different ones.
 */
export async function copyDataFiles(home: Home, from: string, to: string): Promise<string[]> {
  const replaced: string[] = [];
  for (const entry of await fs.readdir(from, { withFileTypes: true })) {
    const source = path.join(from, entry.name);
    const target = path.join(to, entry.name);
    if (isLeftOut(home, entry.name) || entry.name === MANIFEST) continue;
    if (entry.isDirectory()) await copyFolder(source, target);
    if (!entry.isFile()) continue;
    if ((await fs.readFile(target).catch(ifMissing))?.equals(await fs.readFile(source)) === false) {
      replaced.push(entry.name);
    }
    await copyWhole(source, target).catch(ifMissing);
  }
  return replaced;
}

/** Written last, so that a backup which was cut off is never taken for a whole one. */
export const MANIFEST = 'backup.json';

/** Installed packages can be made again, and git's locks belong to a running command. */
const isWorthKeeping = (file: string): boolean =>
  path.basename(file) !== 'node_modules' && !/[/\\]\.git[/\\].*\.lock$/.test(file);

/**
 * Copies the repositories that have no other home than the data folder, and gives their names. One
 * that is in `to` already is a person's own, and is left as it is.
 */
export async function copyProjects(from: Home, to: Home): Promise<string[]> {
  const names = await namesIn(from.projects);
  const present = new Set(await namesIn(to.projects));
  for (const name of names.filter((each) => !present.has(each))) {
    const source = path.join(from.projects, name);
    const draft = path.join(to.projects, `tmp_${name}`);
    await removeAll(draft);
    await fs.cp(source, draft, {
      recursive: true,
      verbatimSymlinks: true,
      mode: fs.constants.COPYFILE_FICLONE,
      async filter(file) {
        const found = await fs.lstat(file).catch(ifMissing);
        const isPlain = found !== undefined && !found.isSocket() && !found.isFIFO();
        return isPlain && isWorthKeeping(file.slice(source.length));
      },
    });
    await fs.rename(draft, path.join(to.projects, name));
  }
  return names;
}
