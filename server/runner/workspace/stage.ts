import { splitNul } from '../../git/git';

/** Of the files that differ from the parent commit, those that must stay as the parent has them. */
export type RefusedAmong = (files: string[]) => Promise<string[]>;

type Git = (args: string[], input?: string) => Promise<string>;

const FROM_INPUT = ['--pathspec-from-file=-', '--pathspec-file-nul'];
const listOf = (entries: string[]): string => entries.map((entry) => `${entry}\0`).join('');

/**
 * Escaped from its first character: git refuses to exclude a plain path that lies in an ignored
 * folder.
 */
const except = (file: string): string => `:(exclude,glob)${file.replace(/^[^]|[\\*?[]/g, '\\$&')}`;

async function differing(git: Git, parent: string): Promise<string[]> {
  const lists = await Promise.all([
    git(['diff', '--name-only', '-z', '--no-renames', '--ignore-submodules=dirty', parent, '--']),
    git(['ls-files', '-z', '--others', '--exclude-standard']),
  ]);
  return lists.flatMap(splitNul);
}

/**
 * Puts a workspace's files into its index. A refused file is never added, so that git keeps no copy
 * of it.
 */
export async function stageEdits(
  git: Git,
  parent: string,
  refusedAmong?: RefusedAmong,
): Promise<void> {
  const refusedNow = async (): Promise<string[]> =>
    refusedAmong ? refusedAmong(await differing(git, parent)) : [];
  const [entries, refused] = await Promise.all([git(['ls-files', '-z', '--stage']), refusedNow()]);
  // `add` would run `git status` in a nested repository: outside the sandbox, with settings that
  // the agent wrote.
  const nested = splitNul(entries).flatMap((entry) =>
    entry.startsWith('160000 ') ? [entry.slice(entry.indexOf('\t') + 1)] : [],
  );
  await git(
    ['add', '--all', ...FROM_INPUT],
    listOf([':/', ...[...refused, ...nested].map(except)]),
  );
  if (nested.length > 0) await git(['update-index', '--remove', '-z', '--stdin'], listOf(nested));

  // At a checkpoint the agent is still writing, and an earlier one may have staged what is refused
  // now.
  const late = await refusedNow();
  if (late.length > 0) {
    await git(
      ['reset', '--quiet', '--no-refresh', parent, ...FROM_INPUT],
      listOf(late.map((file) => `:(literal)${file}`)),
    );
  }
}
