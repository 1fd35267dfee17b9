import { type Change, changesIn } from './own-changes';
import type { Repository } from './repository';

/**
 * The files of each change in turn, as a straight line of commits on `floor`. The same changes
 * give the same commits, so a longer list only adds to the line.
 */
export async function flatten(
  repository: Repository,
  floor: string,
  changes: Change[],
): Promise<string> {
  let tip = floor;
  for (const change of changes) tip = await repository.commit({ ...change, parents: [tip] });
  return tip;
}

/**
 * Gives `tip` as it would be, had it been built on the run's own commits and not on their flattened
 * copies. A copy has `trailer`, and the files of one of the run's commits.
 */
export async function withoutCopies(
  repository: Repository,
  tip: string,
  { head, since, trailer }: { head: string; since: string; trailer: string },
): Promise<string> {
  const added = await changesIn(repository, ['--first-parent', tip, `^${head}`, `^${since}`]);
  const own = await changesIn(repository, [head, `^${since}`]);
  const originals = new Map(own.map(({ tree, commit }) => [tree, commit]));
  const last = added.findLastIndex(
    ({ tree, message }) => message.includes(trailer) && originals.has(tree),
  );
  let rebuilt = originals.get(added[last]?.tree ?? '');
  if (!rebuilt) return tip;
  for (const change of added.slice(last + 1)) {
    rebuilt = await repository.commit({ ...change, parents: change.parents.with(0, rebuilt) });
  }
  return rebuilt;
}
