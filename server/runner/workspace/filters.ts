import fs from 'node:fs/promises';
import path from 'node:path';
import { type Git, attributesOf } from '../../git/attributes';
import { type Entry, listEntries } from '../../git/changes';
import { git as runGit, tryGit } from '../../git/git';
import type { Repository } from '../../git/repository';
import { writtenFolder } from '../../git/tidy';
import type { UserGit } from '../../model/protocol/user-git';
import { namesIn, removeAll, writeDurably } from '../../system/files';
import { type Message, say } from '../../text/message';

// The user's filters other than LFS, such as git-crypt. They run in the user's checkout, where no
// agent has written. Nothing is ever decrypted for a workspace: a file that an agent wrote is kept
// as it was written, under the id of what the filter made of it, and put back from there.

/** A workspace's files, and the harness's git on them. */
export interface Checkout {
  repository: Repository;
  git: Git;
  tree: string;
  /** A folder that no child can reach. */
  aside: string;
  userGit?: UserGit;
}

const keptAs = (repository: Repository, id: string): string =>
  path.join(writtenFolder(repository), id);

/** Overwrites the checked-out files that agents wrote under a filter with what they wrote. */
export async function putBackWritten(
  repository: Repository,
  root: string,
  entries: () => Promise<Iterable<[string, Entry]>>,
): Promise<void> {
  const kept = new Set(await namesIn(writtenFolder(repository)));
  if (kept.size === 0) return;
  for (const [file, { mode, id }] of await entries()) {
    if (!kept.has(id) || !mode.startsWith('100')) continue;
    await fs.writeFile(path.join(root, file), await fs.readFile(keptAs(repository, id)));
  }
}

/** The filter of each file by the user's checkout, which also knows rules that are not committed. */
export async function usersFilters(
  { userGit }: Checkout,
  files: string[],
): Promise<Map<string, string>> {
  const cwd = userGit?.filters?.cwd;
  if (!cwd) return new Map();
  const found = await attributesOf((args, input) => runGit(args, { cwd, input }), files);
  return new Map(
    [...found].flatMap(([file, { filter = '' }]) =>
      userGit.filters?.names.includes(filter) ? [[file, filter]] : [],
    ),
  );
}

const unavailable = (file: string, name: string): Message =>
  say(
    `${file} must go through the git filter "${name}", which is not set up where this step runs.`,
    `${file} 必须经过 git 过滤器“${name}”，但运行此步骤的机器上未配置它。`,
  );

const sealed = (file: string, name: string): Message =>
  say(
    `${file} is stored through the git filter "${name}". Agents see only its stored form, so only a person can change it.`,
    `${file} 经 git 过滤器“${name}”存储。智能体只能看到其存储形式，因此只有人工才能修改。`,
  );

const failed = (file: string, name: string, cause: string): Message =>
  say(
    `The git filter "${name}" failed on ${file}: ${cause}`,
    `git 过滤器“${name}”处理 ${file} 时失败：${cause}`,
  );

/** Whether this is, byte for byte, another file that is stored through the same filter. */
async function wasMoved(
  { git }: Checkout,
  parent: Map<string, Entry>,
  id: string,
  name: string,
): Promise<boolean> {
  const twins = [...parent].flatMap(([file, entry]) => (entry.id === id ? [file] : []));
  return (await attributesOf(git, twins)).values().some(({ filter }) => filter === name);
}

async function applyFilter(
  checkout: Checkout,
  parent: Map<string, Entry>,
  file: string,
  name: string,
): Promise<string | Message> {
  const { repository, tree, aside, userGit } = checkout;
  if (!userGit?.filters?.names.includes(name)) return unavailable(file, name);
  const rule = path.join(aside, 'attributes');
  const copy = path.join(aside, 'written');
  const content = await fs.readFile(path.join(tree, file), {
    flag: fs.constants.O_RDONLY | fs.constants.O_NOFOLLOW | fs.constants.O_NONBLOCK,
  });
  await fs.writeFile(copy, content);
  // The user's checkout lacks a rule that this very story adds.
  await fs.writeFile(rule, `* filter=${name}\n`);
  const asUser = (...args: string[]) =>
    tryGit(['-c', `core.attributesFile=${rule}`, ...args], {
      cwd: userGit.filters?.cwd,
      env: { GIT_OBJECT_DIRECTORY: path.join(repository.gitDir, 'objects') },
    });

  const unfiltered = await repository.git(['hash-object', '--no-filters', '--', copy]);
  if (await wasMoved(checkout, parent, unfiltered, name)) return unfiltered;
  const old = parent.get(file)?.id;
  if (old && !(await namesIn(writtenFolder(repository))).includes(old)) {
    const opened = await asUser('cat-file', '--filters', `--path=${file}`, old);
    const stored = await repository.git(['cat-file', 'blob', old]);
    if (opened.code !== 0 || opened.stdout !== stored) return sealed(file, name);
  }
  const {
    code,
    stdout: id,
    stderr,
  } = await asUser(
    ...['-c', `filter.${name}.required=true`, '-c', 'core.fsync=loose-object'],
    ...['hash-object', '-w', `--path=${file}`, '--', copy],
  );
  if (code !== 0) return failed(file, name, stderr.trim());
  // A filter that changes nothing on the way out, as one that strips notebooks, is checked as stored.
  const back = await asUser('cat-file', '--filters', `--path=${file}`, id);
  if (back.stdout !== (await repository.git(['cat-file', 'blob', id]))) {
    await writeDurably(keptAs(repository, id), content);
  }
  return id;
}

/** For each file, given with its filter: the blob that the filter made of it, or why there is none. */
export async function applyFilters(
  checkout: Checkout,
  parent: string,
  filters: Map<string, string>,
): Promise<Map<string, string | Message>> {
  const results = new Map<string, string | Message>();
  if (filters.size === 0) return results;
  const entries = await listEntries(checkout.repository, parent);
  await fs.mkdir(checkout.aside, { recursive: true });
  for (const [file, name] of filters) {
    results.set(file, await applyFilter(checkout, entries, file, name));
  }
  await removeAll(checkout.aside);
  return results;
}
