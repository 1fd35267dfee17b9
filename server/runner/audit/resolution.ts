import type { Merge } from '../../git/merge';
import type { Repository } from '../../git/repository';
import { declaredTests } from '../syntax/declared-tests';

/**
 * The tests that a resolution removed or skipped, although neither side of the merge had. Only the
 * titles of JavaScript and TypeScript tests can be read.
 */
export async function testsLostIn(
  repository: Repository,
  { commit, conflicts }: Merge,
  resolved: string,
): Promise<string[]> {
  const sides = [`${commit}^1`, `${commit}^2`];
  const common = (await repository.tryGit(['merge-base', ...sides])).stdout || commit;
  const lost: string[] = [];
  for (const file of conflicts) {
    const testsAt = async (at: string) =>
      new Set(await declaredTests(file, (await repository.readFile(at, file)) ?? ''));
    const ours = await testsAt(`${commit}^1`);
    const theirs = await testsAt(`${commit}^2`);
    const added = ours.union(theirs).difference(await testsAt(common));
    const wanted = ours.intersection(theirs).union(added);
    for (const title of wanted.difference(await testsAt(resolved))) lost.push(`${file}: ${title}`);
  }
  return lost;
}
