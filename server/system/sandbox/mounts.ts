import fs from 'node:fs';
import path from 'node:path';
import { isWithin } from '../files';

/** Whatever is in none of these can be read and not written. The deepest entry decides. */
export interface Policy {
  hidden: string[];
  readable: string[];
  writable: string[];
  /** The folder of the package managers' caches, which is among the writable ones. */
  caches: string;
  /** Files that are shown with other content, by path. */
  replaced: Record<string, string>;
}

export interface Mount {
  access: 'hidden' | 'read' | 'write';
  at: string;
  source: string;
}

export function realPath(file: string): string | undefined {
  try {
    return fs.realpathSync.native(file);
  } catch {
    return undefined;
  }
}

/** Where a path leads inside the sandbox: a link in a hidden folder is not there to be followed. */
function placeOf(file: string, hidden: string[]): string {
  const follow = (folder: string, name: string): string => {
    const next = path.join(folder, name);
    return hidden.some((root) => isWithin(root, folder)) ? next : (realPath(next) ?? next);
  };
  return path.resolve(file).split(path.sep).reduce(follow, path.sep);
}

const RANK = { read: 0, hidden: 1, write: 2 };

/** The mounts that give a policy, outermost first, leaving out those that would change nothing. */
export function mountsFor(policy: Policy): Mount[] {
  const hidden = policy.hidden
    .flatMap((folder) => realPath(folder) ?? [])
    .filter((folder) => folder !== path.sep);
  const shown = (access: Mount['access'], files: string[]): Mount[] =>
    files.flatMap((file) => {
      const source = realPath(file);
      return source ? [placeOf(file, hidden), source].map((at) => ({ access, at, source })) : [];
    });
  const wanted: Mount[] = [
    ...hidden.map((at) => ({ access: 'hidden' as const, at, source: at })),
    // No link and no entry of PATH opens a hidden folder as a whole.
    ...shown('read', policy.readable).filter(
      ({ source }) => !hidden.some((folder) => folder === source) && source !== path.sep,
    ),
    ...shown('write', policy.writable),
  ].sort((a, b) => a.at.length - b.at.length || RANK[a.access] - RANK[b.access]);

  const mounts: Mount[] = [];
  for (const mount of wanted) {
    const around = mounts.findLast(({ at }) => isWithin(at, mount.at));
    if ((around?.access ?? 'read') !== mount.access) mounts.push(mount);
  }
  return mounts;
}

/** Where a replacement can be put: in a hidden folder, where nothing else is. */
export function replacementsFor({ replaced }: Policy, mounts: Mount[]): [string, string][] {
  const hidden = mounts.filter(({ access }) => access === 'hidden').map(({ at }) => at);
  return Object.entries(replaced)
    .map(([file, text]): [string, string] => [placeOf(file, hidden), text])
    .filter(([file]) => mounts.findLast(({ at }) => isWithin(at, file))?.access === 'hidden');
}
