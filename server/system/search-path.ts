import path from 'node:path';
import { isWithin } from './files';
import { realPath } from './sandbox/mounts';

/** The folder whose `node_modules/.bin` this entry of PATH is, if it is one. */
function packageBehind(entry: string): string | undefined {
  const folder = /^(.*)\/node_modules\/\.bin\/?$/.exec(entry)?.[1];
  return folder === undefined ? undefined : realPath(folder || '/');
}

/**
 * `npm start` and `npx` put the programs of the harness's own dependencies ahead of the user's.
 * Those of its own folder are taken off PATH. A `node_modules` around it can hold the user's
 * programs beside ours, so it goes last.
 */
export function withoutOwnPrograms(searchPath: string, packageRoot: string): string {
  const first: string[] = [];
  const last: string[] = [];
  for (const entry of searchPath.split(path.delimiter)) {
    const owner = packageBehind(entry);
    if (owner === packageRoot) continue;
    const isAround = owner !== undefined && isWithin(owner, packageRoot);
    (isAround ? last : first).push(entry);
  }
  return [...first, ...last].join(path.delimiter);
}
