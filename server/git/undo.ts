import type { Author } from '../model/protocol/job';
import { mergeCommits } from './merge';
import type { Repository } from './repository';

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
  const description = { message: 'Undo', author };
  let tree = await repository.treeOf(head);
  for (const commit of commits) {
    // As children of the commit, the two sides have it for their merge base.
    const side = (files: string) =>
      repository.commit({ ...description, tree: files, parents: [commit] });
    const ours = await side(tree);
    const before = await side(await repository.treeOf(`${commit}^`));
    const merge = await mergeCommits(repository, ours, before, description);
    if (merge.conflicts.length > 0) return { kind: 'conflict', commit, files: merge.conflicts };
    tree = await repository.treeOf(merge.commit);
  }
  return { kind: 'undone', tree };
}
