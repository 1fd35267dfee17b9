import { listEntries } from '../../git/changes';
import type { Repository } from '../../git/repository';
import { matcherOf, tidyPath } from '../../text/file-patterns';
import { isSourceFile } from '../../text/source-files';
import { kindOf } from '../audit/file-kinds';
import { type Target, findTargets } from './emptying';

/**
 * A module is given as a path, or as a name such as `billing` or `shop.billing`. The explorer's own
 * list counts only where that finds nothing.
 */
export function filesOfModule(files: string[], module: string, listed: string[]): string[] {
  const sources = files.filter(
    (file) => isSourceFile(file) && kindOf(file, new Set()) === 'product',
  );
  const asNames = (text: string): string => `/${text.replaceAll('.', '/').toLowerCase()}/`;
  const isNamed = (file: string): boolean => asNames(file).includes(asNames(tidyPath(module)));
  const found = [matcherOf([module]), isNamed, matcherOf(listed)].map((matches) =>
    sources.filter((file) => matches(file)),
  );
  return found.find(({ length }) => length > 0) ?? [];
}

/** The module's functions. Where the harness can find none, its whole files. */
export async function targetsOfModule(
  repository: Repository,
  commit: string,
  module: string,
  listed: string[],
): Promise<Target[]> {
  const entries = await listEntries(repository, commit);
  const paths = filesOfModule([...entries.keys()], module, listed);
  const files = paths.map((path) => ({ path, kind: 'product' as const, after: entries.get(path) }));
  const { targets } = await findTargets(repository, { base: commit, head: commit }, files);
  if (targets.length > 0) return targets;
  return paths.map((file) => ({ file, label: file, isNew: true, inNewFile: true, source: '' }));
}
