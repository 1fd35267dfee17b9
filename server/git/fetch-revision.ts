import { setTimeout as sleep } from 'node:timers/promises';
import { FETCH, type Transfer, asTransfer, tryGit } from './git';
import type { Repository } from './repository';

/**
 * What git says when another fetch wrote the same ref, or the list of shallow commits, meanwhile.
 */
const LOST_A_RACE = /cannot lock ref|\.lock': File exists|shallow file has changed/;
const TRIES = 12;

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
  for (let tries = 1; ; tries++) {
    const result = await tryGit(
      [...FETCH, '--update-shallow', '--', location, `+${revision}:${ref}`],
      { env: { GIT_DIR: repository.gitDir, ...env } },
    );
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
): Promise<Transfer> {
  const ref = `refs/commits/${commit}`;
  return (await repository.resolve(ref))
    ? { kind: 'done' }
    : fetchRevision(repository, location, commit, ref);
}
