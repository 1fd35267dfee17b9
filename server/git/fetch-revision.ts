import path from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { FETCH, type Transfer, asTransfer, tryGit } from './git';
import { fetchLfs, lfsFiles } from './lfs';
import type { Repository } from './repository';

/**
 * What git says when another fetch wrote the same ref, or the list of shallow commits, meanwhile.
 */
const LOST_A_RACE = /cannot lock ref|\.lock': File exists|shallow file has changed/;
const TRIES = 12;
/**
 * What git says of a partial clone. The project's copy of one starts at the tip, with no history,
 * and the clone is let fetch what it lacks of that.
 */
const LACKS_OLD_FILES = /lazy fetching disabled|from promisor remote/;
const LAZY_UPLOAD = '--upload-pack=env GIT_NO_LAZY_FETCH=0 git-upload-pack';

/**
 * Copies one commit or ref into `ref`, with the user's own git settings. Fetches do not take turns,
 * so one that hangs holds no other up.
 */
export async function fetchRevision(
  repository: Repository,
  location: string,
  revision: string,
  ref: string,
  env: Record<string, string> = {},
): Promise<Transfer> {
  const fetchWith = (...options: string[]) =>
    tryGit([...FETCH, ...options, '--', location, `+${revision}:${ref}`], {
      env: { GIT_DIR: repository.gitDir, ...env },
    });
  const isPattern = ref.endsWith('*');
  for (let tries = 1; ; tries++) {
    let result = await fetchWith('--update-shallow', isPattern ? '--prune' : '--no-prune');
    const isOnThisMachine = /^(?:\/|file:)/.test(location);
    if (result.code !== 0 && !isPattern && isOnThisMachine && LACKS_OLD_FILES.test(result.stderr)) {
      const hasCommits = (await repository.git(['for-each-ref', '--count=1'])) !== '';
      result = await fetchWith(LAZY_UPLOAD, hasCommits ? '--update-shallow' : '--depth=1');
    }
    if (result.code === 0 || tries === TRIES || !LOST_A_RACE.test(result.stderr)) {
      return asTransfer(result);
    }
    await sleep(Math.random() * 100 * tries);
  }
}

/** A commit never changes, so one that was fetched before is not asked for again. */
export async function fetchCommit(
  repository: Repository,
  location: string,
  commit: string,
  { withLfs = false } = {},
): Promise<Transfer> {
  const ref = `refs/commits/${commit}`;
  if (!(await repository.resolve(ref))) {
    const fetched = await fetchRevision(repository, location, commit, ref);
    if (fetched.kind === 'refused') return fetched;
  }
  if (!withLfs || (await lfsFiles(repository, commit)).size === 0) return { kind: 'done' };
  return fetchLfs(
    repository,
    { kind: path.isAbsolute(location) ? 'local' : 'remote', location },
    commit,
    { isTrusted: false },
  );
}
