import type { Author } from '../model/protocol/job';
import { listEntries } from './changes';
import { replaceFiles } from './edit-files';
import { splitNul } from './git';
import { mergeCommits } from './merge';
import type { NewCommit, Repository } from './repository';

/** The whole message of a bridge. */
export const BRIDGE = 'harness-base';

export interface Bridge {
  commit: string;
  /** `head` was last put on this very tip. */
  isTakenIn: boolean;
  /** The base branch has lost commits that `head` was built on. */
  isRewritten: boolean;
}

/**
 * A commit with the files of the base branch's tip, whose parents are that tip and each base that
 * `head` was built on before. Merging it brings in what the base gained, and also takes out what
 * was reset or amended away, which merging the tip itself would keep.
 */
export async function bridgeTo(
  repository: Repository,
  { base, firstBase, head }: { base: string; firstBase: string; head: string },
  author: Author,
): Promise<Bridge> {
  const search = ['--merges', `--grep=^${BRIDGE}$`, head, `^${firstBase}`, `^${base}`];
  const earlier = await changesIn(repository, search);
  const bases = [firstBase, ...earlier.flatMap(({ parents }) => parents.slice(0, 1))];
  const kept = await Promise.all(bases.map((each) => repository.isAncestor(each, base)));
  const facts = { isTakenIn: bases.at(-1) === base, isRewritten: kept.includes(false) };
  const parents = [...new Set([base, firstBase, ...earlier.map(({ commit }) => commit)])];
  if (parents.length === 1) return { commit: base, ...facts };
  const tree = await repository.treeOf(base);
  return { commit: await repository.commit({ tree, parents, message: BRIDGE, author }), ...facts };
}

/** A commit whose change against its first parent is to be carried over. */
export interface Change {
  commit: string;
  tree: string;
  parents: string[];
  message: string;
  author: Author;
  at: number;
}

/** Oldest first. `range` is as `git log` takes it. */
export async function changesIn(repository: Repository, range: string[]): Promise<Change[]> {
  const format = '--format=%H%n%T%n%P%n%an%n%ae%n%at%n%B';
  const log = await repository.git([
    'log',
    '-z',
    '--reverse',
    '--topo-order',
    format,
    ...range,
    '--',
  ]);
  return splitNul(log).map((record) => {
    const [commit = '', tree = '', parents = '', name = '', email = '', seconds, ...lines] =
      record.split('\n');
    return {
      commit,
      tree,
      parents: parents.split(' ').filter(Boolean),
      message: lines.join('\n').trimEnd(),
      author: { name, email },
      at: Number(seconds) * 1000,
    };
  });
}

/**
 * The tree of `onto` with one change made in it. A file where that conflicts is taken from
 * `settled`, in which every conflict has been resolved.
 */
async function withChange(
  repository: Repository,
  onto: { commit: string; tree: string },
  change: Change,
  settled: string,
): Promise<string> {
  const [before] = change.parents;
  if (!before) return onto.tree;
  if ((await repository.treeOf(before)) === onto.tree) return change.tree;
  // As children of one parent, the two sides have that parent for their merge base.
  const sideWith = (tree: string) => repository.commit({ ...change, tree, parents: [before] });
  const [ours, theirs] = await Promise.all([sideWith(onto.tree), sideWith(change.tree)]);
  const { commit, conflicts } = await mergeCommits(repository, ours, theirs, change);
  const tree = await repository.treeOf(commit);
  if (conflicts.length === 0) return tree;
  const entries = await listEntries(repository, settled);
  return replaceFiles(
    repository,
    tree,
    conflicts.map((path) => ({ path, to: entries.get(path) })),
  );
}

/**
 * Makes one commit for each change, in a straight line on top of `floor`, and gives the last. A
 * change that `floor` has already is left out, and a commit that is in place is kept as it is.
 * With `exact`, the last commit has the very tree of `settled`.
 */
export async function replay(
  repository: Repository,
  floor: string,
  changes: Change[],
  {
    settled,
    exact,
    make,
  }: { settled: string; exact: boolean; make: (fields: NewCommit) => Promise<string> },
): Promise<string> {
  let tip = { commit: floor, tree: await repository.treeOf(floor) };
  const wanted = await repository.treeOf(settled);
  if (exact && tip.tree === wanted) return floor;
  let last: Change | undefined;
  for (const change of changes) {
    const tree = await withChange(repository, tip, change, settled);
    if (tree === tip.tree) continue;
    last = { ...change, tree, parents: [tip.commit] };
    const isInPlace = change.parents.join() === tip.commit;
    tip = { commit: isInPlace ? change.commit : await make(last), tree };
  }
  if (!exact || tip.tree === wanted) return tip.commit;
  // What a person changed while they resolved a merge is in no change of its own.
  const [merged] = await changesIn(repository, ['-1', settled]);
  return make({
    ...(last ?? { ...(merged as Change), parents: [floor] }),
    tree: wanted,
  });
}
