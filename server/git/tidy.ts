import path from 'node:path';
import type { Repository } from './repository';

const PARENTS_AT_ONCE = 200;
const AUTHOR = { name: 'Story Harness', email: 'harness@localhost' };

/** Holds the files that agents wrote under the user's filters, as they wrote them. */
export const writtenFolder = ({ gitDir }: Repository): string => path.join(gitDir, 'unfiltered');

/** What each ref under `prefix` points to, by its name. */
export async function listRefs(
  repository: Repository,
  prefix: string,
): Promise<Map<string, string>> {
  const listed = await repository.git([
    'for-each-ref',
    '--format=%(refname) %(objectname)',
    prefix,
  ]);
  return new Map(
    [...listed.matchAll(/^(\S+) (\w+)$/gm)].map(([, name = '', id = '']) => [name, id]),
  );
}

export async function deleteRefs(repository: Repository, refs: string[]): Promise<void> {
  if (refs.length === 0) return;
  const input = refs.map((ref) => `delete ${ref}\n`).join('');
  await repository.git(['update-ref', '--stdin'], { input });
}

/** Has one ref keep these commits, besides those that it keeps already. */
export async function keepUnder(
  repository: Repository,
  ref: string,
  commits: string[],
): Promise<void> {
  const tree = await repository.git(['mktree'], { input: '' });
  for (let from = 0; from < commits.length; from += PARENTS_AT_ONCE) {
    const earlier = await repository.resolve(ref);
    const parents = new Set([earlier ?? [], commits.slice(from, from + PARENTS_AT_ONCE)].flat());
    const keeper = await repository.commit({
      tree,
      parents: [...parents],
      message: 'Kept',
      author: AUTHOR,
    });
    await repository.setRef(ref, keeper);
  }
}

/** Packs loose objects. What no ref keeps goes once no attempt can still be about to name it. */
export async function compact(repository: Repository): Promise<void> {
  await repository.git(['-c', 'pack.threads=1', 'gc', '--quiet', '--cruft', '--prune=3.days.ago']);
}
