import path from 'node:path';
import { execa } from 'execa';
import { tryGit } from './git';
import { type NewCommit, type Repository, commitCommand } from './repository';

/** Nobody may be there to give a passphrase. */
const PATIENCE_MS = 60_000;

export const signsCommits = async (cwd?: string): Promise<boolean> =>
  (await tryGit(['config', '--type=bool', 'commit.gpgsign'], { cwd })).stdout === 'true';

/** Makes a commit with the git settings and the key of the user's repository at `cwd`. */
async function signedCommit(
  repository: Repository,
  cwd: string,
  fields: NewCommit,
): Promise<{ kind: 'signed'; commit: string } | { kind: 'refused'; reason: string }> {
  const { args, env, input } = commitCommand(fields);
  const objects = path.join(repository.gitDir, 'objects');
  const { failed, stdout, stderr, shortMessage } = await execa(
    'git',
    ['-c', 'core.fsync=loose-object', ...args, '--gpg-sign'],
    {
      cwd,
      input,
      env: { ...env, GIT_DIR: undefined, GIT_OBJECT_DIRECTORY: objects },
      reject: false,
      timeout: PATIENCE_MS,
    },
  );
  return failed
    ? { kind: 'refused', reason: stderr || (shortMessage ?? '') }
    : { kind: 'signed', commit: stdout };
}

export async function isSigned(repository: Repository, commit: string): Promise<boolean> {
  const [headers = ''] = (await repository.git(['cat-file', 'commit', commit])).split('\n\n');
  return /^gpgsig/m.test(headers);
}

export type MakeCommit = (fields: NewCommit) => Promise<string>;

/**
 * Makes commits as the user's git at `cwd` would. If signing fails, `onRefusal` is told why, and
 * it is not tried again.
 */
export async function committer(
  repository: Repository,
  cwd: string | undefined,
  onRefusal: (reason: string) => void,
): Promise<MakeCommit> {
  if (cwd === undefined || !(await signsCommits(cwd))) return (fields) => repository.commit(fields);
  let signs = true;
  return async (fields) => {
    const made = signs ? await signedCommit(repository, cwd, fields) : undefined;
    if (made?.kind === 'signed') return made.commit;
    signs = false;
    if (made) onRefusal(made.reason);
    return repository.commit(fields);
  };
}
