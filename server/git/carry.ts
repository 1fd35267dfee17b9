import type { Author } from '../model/protocol/job';
import { type Merge, mergeCommits } from './merge';
import type { Repository } from './repository';

/** The files of `onto`, with the change that leads from one commit to another made in them. */
export async function carryChange(
  repository: Repository,
  { from, to, onto }: { from: string; to: string; onto: string },
  author: Author,
): Promise<Merge> {
  const description = { message: 'Carry a change', author };
  // As children of `from`, the two sides have it for their merge base.
  const side = async (commit: string) =>
    repository.commit({ ...description, tree: await repository.treeOf(commit), parents: [from] });
  return mergeCommits(repository, await side(onto), await side(to), description);
}

type Undone =
  { kind: 'undone'; tree: string } | { kind: 'conflict'; commit: string; files: string[] };

/**
 * The tree of `head` without what each commit changed against its first parent. `commits` come
 * newest first.
 */
export async function undoCommits(
  repository: Repository,
  head: string,
  commits: string[],
  author: Author,
): Promise<Undone> {
  let onto = head;
  for (const commit of commits) {
    const merge = await carryChange(repository, { from: commit, to: `${commit}^`, onto }, author);
    if (merge.conflicts.length > 0) return { kind: 'conflict', commit, files: merge.conflicts };
    onto = merge.commit;
  }
  return { kind: 'undone', tree: await repository.treeOf(onto) };
}
