import { splitNul } from '../../git/git';
import type { Attempt } from '../attempt/context';
import type { Workspace } from './workspace';

/**
 * Gives a function that lists the files which have come to differ from the checkout since now.
 * Files that git ignores are left out; with `trackedOnly`, all new files are.
 */
export async function watchEdits(
  { repository }: Attempt,
  workspace: Workspace,
  { trackedOnly = false } = {},
): Promise<() => Promise<string[]>> {
  const args = [
    ...['-c', `core.excludesFile=${await workspace.excludesFile()}`],
    ...['ls-files', '-z', '--modified'],
    ...(trackedOnly ? [] : ['--others', '--exclude-standard']),
  ];
  const list = async () => new Set(splitNul(await workspace.git(repository, args)));
  const before = await list();
  return async () => [...(await list()).difference(before)];
}
