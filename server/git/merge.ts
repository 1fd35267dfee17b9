import { splitNul } from './git';
import type { NewCommit, Repository } from './repository';

/** With conflicts, the commit holds them as markers. */
export interface Merge {
  commit: string;
  conflicts: string[];
}

export type Description = Pick<NewCommit, 'message' | 'author' | 'at'>;

/** A two-parent merge, made without a checkout. */
export async function mergeCommits(
  repository: Repository,
  ours: string,
  theirs: string,
  description: Description,
): Promise<Merge> {
  const { code, stdout, stderr } = await repository.tryGit([
    'merge-tree',
    '--write-tree',
    '-z',
    '--name-only',
    '--no-messages',
    ours,
    theirs,
  ]);
  const [tree, ...conflicts] = splitNul(stdout);
  if (!tree || (code !== 0 && code !== 1)) throw new Error(`git merge-tree failed: ${stderr}`);
  // Some conflicts, such as a folder renamed two ways, name no file.
  if (code === 1 && conflicts.length === 0) conflicts.push('(renamed folders)');
  return {
    commit: await repository.commit({ ...description, tree, parents: [ours, theirs] }),
    conflicts,
  };
}

/** One commit that contains both, with no merge where one already contains the other. */
export async function combine(
  repository: Repository,
  ours: string,
  theirs: string,
  description: Description,
): Promise<Merge> {
  const common =
    ours === theirs ? ours : (await repository.tryGit(['merge-base', ours, theirs])).stdout;
  if (common === theirs) return { commit: ours, conflicts: [] };
  if (common === ours) return { commit: theirs, conflicts: [] };
  return mergeCommits(repository, ours, theirs, description);
}

/**
 * Files changed between two commits that hold markers from `mergeCommits`, which labels them with
 * commit ids.
 */
export async function filesWithMarkers(
  repository: Repository,
  from: string,
  to: string,
): Promise<string[]> {
  const marker = '^(<{7,}|>{7,}) [0-9a-f]{40}';
  return splitNul(
    await repository.git([
      'diff-tree',
      '-r',
      '-z',
      '--name-only',
      '--diff-filter=AM',
      `-G${marker}`,
      from,
      to,
    ]),
  );
}
