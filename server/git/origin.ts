import { existsSync } from 'node:fs';
import path from 'node:path';
import type { Author } from '../model/protocol/job';
import { newId } from '../system/tokens';
import { type OriginAddress, folderOf } from './address';
import { readConfig } from './config';
import { fetchRevision } from './fetch-revision';
import { type Transfer, asTransfer, tryGit } from './git';
import { pushLfs } from './lfs';
import { type ObjectFormat, type Repository, objectFormatOf } from './repository';
import { checkoutOf, updateCheckout } from './update-checkout';

/** The branches that exist there, and the one that HEAD names. */
export async function listBranches({
  location,
}: OriginAddress): Promise<
  | { kind: 'listed'; branches: string[]; current?: string; format?: ObjectFormat }
  | { kind: 'refused'; reason: string }
> {
  const { code, stdout, stderr } = await tryGit([
    'ls-remote',
    '--symref',
    '--',
    location,
    'HEAD',
    'refs/heads/*',
  ]);
  if (code !== 0) return { kind: 'refused', reason: stderr.trim() };
  const branches = [...stdout.matchAll(/^[0-9a-f]+\trefs\/heads\/(.+)$/gm)].flatMap(
    (match) => match[1] ?? [],
  );
  const current = /^ref: refs\/heads\/(.+)\tHEAD$/m.exec(stdout)?.[1];
  const anyId = /^[0-9a-f]+(?=\t)/m.exec(stdout)?.[0];
  return { kind: 'listed', branches, current, format: anyId ? objectFormatOf(anyId) : undefined };
}

/**
 * Copies a branch's commits and gives its tip, which is absent when the branch does not exist yet.
 */
export async function fetchBranch(
  repository: Repository,
  { location }: OriginAddress,
  branch: string,
): Promise<{ kind: 'fetched'; tip?: string } | { kind: 'refused'; reason: string }> {
  const ref = `refs/fetched/${Date.now()}-${newId()}`;
  const result = await fetchRevision(repository, location, `refs/heads/${branch}`, ref);
  if (result.kind === 'done') return { kind: 'fetched', tip: await repository.resolve(ref) };
  return result.reason.includes("couldn't find remote ref") ? { kind: 'fetched' } : result;
}

/**
 * Git hangs when a shallow repository pushes a partial clone a commit that it has already. Gives
 * whether the branch could be set there with no push.
 */
async function setInPlace(
  { gitDir }: Repository,
  origin: OriginAddress,
  branch: string,
  { to, replacing = '' }: { to: string; replacing?: string },
): Promise<boolean> {
  const cwd = folderOf(origin);
  if (!cwd || !existsSync(path.join(gitDir, 'shallow')) || (await checkoutOf(cwd, branch))) {
    return false;
  }
  const env = { GIT_NO_LAZY_FETCH: '1' };
  return (
    (await tryGit(['update-ref', `refs/heads/${branch}`, to, replacing], { cwd, env })).code === 0
  );
}

/**
 * Sends a commit, with the LFS files of the commits `since` that one. A branch with commits of the
 * user's own keeps them: it is forced only while its tip is the one that it is `replacing`.
 */
export async function pushBranch(
  repository: Repository,
  origin: OriginAddress,
  branch: string,
  { to, since, replacing }: { to: string; since: string; replacing?: string },
): Promise<Transfer> {
  const sent = await pushLfs(repository, origin, since, to);
  if (sent.kind === 'refused') return sent;
  if (await setInPlace(repository, origin, branch, { to, replacing })) return { kind: 'done' };
  const ref = `refs/heads/${branch}`;
  const lease = replacing === undefined ? [] : [`--force-with-lease=${ref}:${replacing}`];
  // With the user's `push.followTags`, tags that they have deleted since would come back.
  const options = ['--quiet', '--no-verify', '--no-follow-tags', ...lease];
  return asTransfer(
    await tryGit(['push', ...options, '--', origin.location, `${to}:${ref}`], {
      env: { GIT_DIR: repository.gitDir },
    }),
  );
}

/**
 * Moves a branch forward, if it still is at `from`; without `from`, it must not exist. Where it is
 * checked out, the files follow.
 */
export async function moveBranch(
  repository: Repository,
  origin: OriginAddress,
  branch: string,
  { from, to, since }: { from?: string; to: string; since: string },
): Promise<Transfer> {
  if (from && !(await repository.isAncestor(from, to))) {
    return { kind: 'refused', reason: `${branch} has commits of its own.` };
  }
  const folder = folderOf(origin);
  const checkout = folder && (await checkoutOf(folder, branch));
  if (!checkout) {
    return pushBranch(repository, origin, branch, { to, since, replacing: from ?? '' });
  }
  const sent = await pushLfs(repository, origin, since, to);
  return sent.kind === 'done' ? updateCheckout(repository, checkout, { from, to }) : sent;
}

/** Makes the project's tags those of the user's repository. */
export async function fetchTags(
  repository: Repository,
  { location }: OriginAddress,
): Promise<Transfer> {
  return fetchRevision(repository, location, 'refs/tags/*', 'refs/tags/*');
}

/** The identity that the user commits under there, or the harness's own. */
export async function authorAt({ kind, location }: OriginAddress): Promise<Author> {
  const config = await readConfig(kind === 'local' ? location : undefined);
  const name = config.get('user.name');
  const email = config.get('user.email');
  return name && email ? { name, email } : { name: 'Story Harness', email: 'harness@localhost' };
}

export const isGitUrl = (location: string): boolean =>
  /^(?:(?:https?|ssh|git|file):\/\/|[\w.-]+@[\w.-]+:|\w[\w.-]+:(?!:|\/\/)[^\s]*\/)/.test(location);
