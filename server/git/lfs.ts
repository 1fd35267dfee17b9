import path from 'node:path';
import { pathToFileURL } from 'node:url';
import { namesIn } from '../system/files';
import { findProgram } from '../system/programs';
import type { OriginAddress } from './address';
import { type Transfer, asTransfer, tryGit } from './git';
import type { Repository } from './repository';

const LARGEST_POINTER = 1024;

export const hasLfsProgram = (): boolean => findProgram('git-lfs') !== undefined;

/**
 * Git's options for a workspace. LFS works from the project's own store there, and never goes to an
 * address: an agent could have written one into `.lfsconfig`.
 */
export const LFS_FILTER = [
  'filter.lfs.process=git-lfs filter-process',
  'filter.lfs.required=true',
  'lfs.url=file:///dev/null',
  'lfs.skipdownloaderrors=true',
].flatMap((setting) => ['-c', setting]);

const storeOf = ({ gitDir }: Repository): string => path.join(gitDir, 'lfs');

/** The files of a commit that are pointers to LFS, with the size of their contents. */
export async function lfsFiles(
  repository: Repository,
  commit: string,
): Promise<Map<string, number>> {
  const search = (...args: string[]) => repository.tryGit(['grep', ...args]);
  const rules = await search('-q', 'filter=lfs', commit, '--', ':(glob)**/.gitattributes');
  if (rules.code !== 0) return new Map();
  const { stdout } = await search(
    ...['-z', '-I', '--all-match', '-e', '^oid sha256:[0-9a-f]\\{64\\}$'],
    ...['-e', '^size [0-9]\\{1,\\}$', commit],
  );
  return new Map(
    [...stdout.matchAll(/^\w+:([^\0\n]+)\0size (\d+)$/gm)].map(([, file = '', size]) => [
      file,
      Number(size),
    ]),
  );
}

/** Runs `git lfs` between the project's store and the remote `there`, with the user's settings. */
async function transfer(
  repository: Repository,
  { kind, location }: OriginAddress,
  settingsFrom: string | undefined,
  args: string[],
): Promise<Transfer> {
  const url = kind === 'local' ? pathToFileURL(location).href : location;
  const { stdout: server } =
    kind === 'local' || !settingsFrom
      ? { stdout: '' }
      : await repository.tryGit(['config', '--blob', `${settingsFrom}:.lfsconfig`, 'lfs.url']);
  // In the repository's own settings: git-lfs would take any others for those of a local remote too.
  await repository.tryGit(['config', 'lfs.storage', 'lfs']);
  const settings = [['remote.there.url', url], ...(server ? [['lfs.url', server]] : [])];
  // By the environment, since an address may hold a token.
  const env = Object.fromEntries(
    settings.flatMap(([key, value], index) => [
      [`GIT_CONFIG_KEY_${index}`, key],
      [`GIT_CONFIG_VALUE_${index}`, value],
    ]),
  );
  return asTransfer(
    await tryGit(['lfs', ...args], {
      cwd: repository.gitDir,
      env: { ...env, GIT_CONFIG_COUNT: String(settings.length), GIT_DIR: repository.gitDir },
    }),
  );
}

/**
 * Copies the contents of a commit's LFS files into the project's store. Only the `.lfsconfig` of a
 * trusted commit may say where from.
 */
export const fetchLfs = (
  repository: Repository,
  origin: OriginAddress,
  commit: string,
  { isTrusted = true } = {},
): Promise<Transfer> =>
  transfer(repository, origin, isTrusted ? commit : undefined, ['fetch', 'there', commit]);

/** The LFS objects that the commits of `since..commit` point to, and that are in the store. */
async function newLfsObjects(
  repository: Repository,
  since: string,
  commit: string,
): Promise<string[]> {
  const objects = path.join(storeOf(repository), 'objects');
  if ((await namesIn(objects)).length === 0) return [];
  const small = await repository.git([
    ...['rev-list', '--objects', '--no-object-names', `--filter=blob:limit=${LARGEST_POINTER}`],
    ...['--filter=object:type=blob', '--filter-provided-objects', `${since}..${commit}`],
  ]);
  const texts = await repository.git(['cat-file', '--batch'], { input: small });
  const stored: string[] = [];
  for (const id of new Set(texts.match(/(?<=^oid sha256:)[0-9a-f]{64}$/gm))) {
    const folder = path.join(objects, id.slice(0, 2), id.slice(2, 4));
    if ((await namesIn(folder)).includes(id)) stored.push(id);
  }
  return stored;
}

/** Sends the contents of the LFS files that the commits of `since..commit` add. */
export async function pushLfs(
  repository: Repository,
  origin: OriginAddress,
  since: string,
  commit: string,
): Promise<Transfer> {
  const ids = await newLfsObjects(repository, since, commit);
  for (let from = 0; from < ids.length; from += 500) {
    const args = ['push', '--object-id', 'there', ...ids.slice(from, from + 500)];
    const sent = await transfer(repository, origin, since, args);
    if (sent.kind === 'refused') return sent;
  }
  return { kind: 'done' };
}
