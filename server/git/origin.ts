import type { Author } from '../model/protocol/job';
import { newId } from '../system/tokens';
import { fetchRevision } from './fetch-revision';
import { FETCH, type Transfer, asTransfer, tryGit } from './git';
import type { Repository } from './repository';

/**
 * The user's repository: a folder on this machine, or a URL. It is reached with the user's own git
 * settings.
 */
export interface OriginAddress {
  kind: 'local' | 'remote';
  location: string;
}

/** The branches that exist there, and the one that HEAD names. */
export async function listBranches({
  location,
}: OriginAddress): Promise<
  { kind: 'listed'; branches: string[]; current?: string } | { kind: 'refused'; reason: string }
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
  return { kind: 'listed', branches, current: /^ref: refs\/heads\/(.+)\tHEAD$/m.exec(stdout)?.[1] };
}

/**
 * Copies a branch's commits and gives its tip, which is absent when the branch does not exist yet.
 */
export async function fetchBranch(
  repository: Repository,
  { location }: OriginAddress,
  branch: string,
): Promise<{ kind: 'fetched'; tip?: string } | { kind: 'refused'; reason: string }> {
  const ref = `refs/fetched/${newId()}`;
  const result = await fetchRevision(repository, location, `refs/heads/${branch}`, ref);
  if (result.kind === 'done') return { kind: 'fetched', tip: await repository.resolve(ref) };
  return result.reason.includes("couldn't find remote ref") ? { kind: 'fetched' } : result;
}

/** Never forced: a branch that has commits of the user's own keeps them. */
export async function pushBranch(
  repository: Repository,
  { location }: OriginAddress,
  commit: string,
  branch: string,
): Promise<Transfer> {
  return asTransfer(
    await tryGit(
      ['push', '--quiet', '--no-verify', '--', location, `${commit}:refs/heads/${branch}`],
      { env: { GIT_DIR: repository.gitDir } },
    ),
  );
}

async function checkoutOf(folder: string, branch: string): Promise<string | undefined> {
  const { stdout } = await tryGit(['worktree', 'list', '--porcelain', '-z'], { cwd: folder });
  const record = stdout
    .split('\0\0')
    .map((text) => text.split('\0'))
    .find((lines) => lines.includes(`branch refs/heads/${branch}`));
  return record?.[0]?.replace(/^worktree /, '');
}

/**
 * Moves a branch forward. Where it is checked out, git updates the files too, and refuses to touch
 * unsaved ones.
 */
export async function fastForward(
  repository: Repository,
  origin: OriginAddress,
  commit: string,
  branch: string,
): Promise<Transfer> {
  const checkout = origin.kind === 'local' ? await checkoutOf(origin.location, branch) : undefined;
  if (!checkout) return pushBranch(repository, origin, commit, branch);
  const ref = `refs/delivered/${commit}`;
  await repository.setRef(ref, commit);
  const fetched = await tryGit([...FETCH, '--', repository.gitDir, ref], {
    cwd: checkout,
  });
  if (fetched.code !== 0) return asTransfer(fetched);
  // A hook may be, or call, a file that an agent has just written, and would run outside the
  // sandbox.
  return asTransfer(
    await tryGit(
      [
        '-c',
        'core.hooksPath=/dev/null',
        'merge',
        '--quiet',
        '--ff-only',
        '--no-autostash',
        '--no-overwrite-ignore',
        commit,
      ],
      { cwd: checkout },
    ),
  );
}

/** The identity that the user commits under there, or the harness's own. */
export async function authorAt({ kind, location }: OriginAddress): Promise<Author> {
  const read = async (key: string): Promise<string> =>
    (await tryGit(['config', key], { cwd: kind === 'local' ? location : undefined })).stdout;
  const [name, email] = await Promise.all([read('user.name'), read('user.email')]);
  return name && email ? { name, email } : { name: 'Story Harness', email: 'harness@localhost' };
}

export const isGitUrl = (location: string): boolean =>
  /^(?:(?:https?|ssh|git|file):\/\/|[\w.-]+@[\w.-]+:)/.test(location);
