import type { Stats } from 'node:fs';
import fs from 'node:fs/promises';
import path from 'node:path';
import { type Attributes, type Git, attributesOf, nulList } from '../../git/attributes';
import { splitNul } from '../../git/git';
import { ifMissing } from '../../system/files';
import { type Message, say } from '../../text/message';
import { type Checkout, applyFilters, usersFilters } from './filters';
import { untouchedSince } from './untouched';

/** Of the files that differ from the parent commit, those that must stay as the parent has them. */
export type RefusedAmong = (files: string[]) => Promise<string[]>;

/** The most that GitHub takes. */
const LARGEST_FILE_MB = 100;
const GITLINK = '160000';
/** Attributes with which git stores other bytes than those of the file. */
const CONVERSIONS = ['filter', 'text', 'eol', 'crlf', 'ident', 'working-tree-encoding'];

const tooLarge = (file: string): Message =>
  say(
    `${file} is larger than ${LARGEST_FILE_MB} MB. Such a file can be committed only under Git LFS.`,
    `${file} 超过 ${LARGEST_FILE_MB} MB。这样的文件只能通过 Git LFS 提交。`,
  );

async function updateIndex(git: Git, options: string[], lines: string[]): Promise<void> {
  if (lines.length > 0) await git(['update-index', '-z', ...options], nulList(lines));
}

/** Tracked files that differ from the index. What is inside a submodule is not looked at. */
async function trackedEdits(git: Git): Promise<{ changed: string[]; removed: string[] }> {
  const fields = splitNul(
    await git(['diff', '--raw', '-z', '--no-renames', '--ignore-submodules=dirty']),
  );
  const edits = { changed: [] as string[], removed: [] as string[] };
  for (let at = 0; at < fields.length; at += 2) {
    const [before, after = ''] = (fields[at] ?? '').slice(1).split(' ');
    if (before === GITLINK && after === GITLINK) continue;
    const isGone = after === GITLINK || /^0+$/.test(after);
    edits[isGone ? 'removed' : 'changed'].push(fields[at + 1] ?? '');
  }
  return edits;
}

/**
 * Untracked files, also those in a folder where a scaffolder ran `git init`. Git lists only the
 * name of such a folder, unless the index has an entry in it.
 */
async function newFiles(git: Git, anyId: string): Promise<{ added: string[]; nested: string[] }> {
  const nested: string[] = [];
  const placeholderIn = (folder: string): string => `${folder}.harness-placeholder`;
  for (;;) {
    const listed = splitNul(await git(['ls-files', '-z', '--others', '--exclude-standard']));
    const folders = listed.filter((name) => name.endsWith('/') && !nested.includes(name));
    if (folders.length === 0) {
      await updateIndex(git, ['--force-remove', '--stdin'], nested.map(placeholderIn));
      return { added: listed.filter((name) => !name.endsWith('/')), nested };
    }
    nested.push(...folders);
    const entries = folders.map((folder) => `100644 ${anyId}\t${placeholderIn(folder)}`);
    await updateIndex(git, ['--index-info'], entries);
  }
}

async function regularAmong(tree: string, files: string[]): Promise<Map<string, Stats>> {
  const regular = new Map<string, Stats>();
  for (const file of files) {
    const stat = await fs.lstat(path.join(tree, file)).catch(ifMissing);
    if (stat?.isFile()) regular.set(file, stat);
  }
  return regular;
}

async function conversionsOf(
  checkout: Checkout,
  files: string[],
): Promise<Map<string, Attributes>> {
  const [attributes, filters] = await Promise.all([
    attributesOf(checkout.git, files),
    usersFilters(checkout, files),
  ]);
  for (const [file, filter] of filters) attributes.getOrInsert(file, {}).filter ??= filter;
  return new Map([...attributes].filter(([, set]) => CONVERSIONS.some((name) => set[name])));
}

/** At a checkpoint the agent is still writing, so what was staged is screened once more. */
async function unstageRefused(git: Git, parent: string, refusedAmong: RefusedAmong): Promise<void> {
  const staged = await git(['diff-index', '--cached', '--name-only', '-z', parent]);
  const refused = await refusedAmong(splitNul(staged));
  if (refused.length === 0) return;
  await git(
    ['reset', '--quiet', '--no-refresh', parent, '--pathspec-from-file=-', '--pathspec-file-nul'],
    nulList(refused.map((file) => `:(literal)${file}`)),
  );
}

export interface Staged {
  /** Why each file that git cannot store as the user would was left out. */
  leftOut: Message[];
  /** Folders that have a `.git` of their own. */
  nested: string[];
}

/**
 * Puts a workspace's files into its index, as the user's git would store them. A refused file is
 * never added, so that git keeps no copy of it. `base` is where the story's diff starts.
 */
export async function stageEdits(
  checkout: Checkout,
  { parent, base = parent }: { parent: string; base?: string },
  refusedAmong?: RefusedAmong,
): Promise<Staged> {
  const { git, tree, userGit } = checkout;
  await git(['read-tree', '--reset', parent]);
  const { changed, removed } = await trackedEdits(git);
  // First, since git hides a new folder behind a file of its name. A refused one is put back below.
  await updateIndex(git, ['--force-remove', '--stdin'], removed);
  const { added, nested } = await newFiles(git, parent);
  const written = [...changed, ...added];
  const regular = await regularAmong(tree, written);
  const converted = await conversionsOf(checkout, [...regular.keys()]);

  const untouched = await untouchedSince(checkout, parent, [...converted.keys()]);
  const edited = written.filter((file) => !untouched.has(file));
  const refused = new Set(await refusedAmong?.(edited));
  const allowed = (file: string): boolean => !refused.has(file);
  const toRestore = base === parent ? [] : edited.filter((file) => converted.has(file));
  const blobs = await untouchedSince(checkout, base, toRestore.filter(allowed));

  const leftOut: Message[] = [];
  const plain: string[] = [];
  const filtered = new Map<string, string>();
  for (const file of edited.filter((each) => allowed(each) && !blobs.has(each))) {
    const { filter } = converted.get(file) ?? {};
    if (filter === 'lfs' && userGit?.lfs) plain.push(file);
    else if ((regular.get(file)?.size ?? 0) > LARGEST_FILE_MB * 2 ** 20) {
      leftOut.push(tooLarge(file));
    } else if (filter) filtered.set(file, filter);
    else plain.push(file);
  }
  for (const [file, result] of await applyFilters(checkout, parent, filtered)) {
    if (typeof result === 'string') blobs.set(file, result);
    else leftOut.push(result);
  }

  // An untouched file may still have been made executable.
  const entries = [...untouched, ...blobs].map(([file, id]) => {
    const isExecutable = (regular.get(file)?.mode ?? 0) & 0o100;
    return `${isExecutable ? '100755' : '100644'} ${id}\t${file}`;
  });
  await updateIndex(git, ['--add', '--remove', '--replace', '--stdin'], plain);
  await updateIndex(git, ['--index-info'], entries);
  if (refusedAmong) await unstageRefused(git, parent, refusedAmong);
  return { leftOut, nested };
}
