import path from 'node:path';
import type { OriginAddress } from './address';
import { settingsIn } from './config';
import { fetchRevision } from './fetch-revision';
import { splitNul } from './git';
import type { Repository } from './repository';

export interface Submodule {
  folder: string;
  commit: string;
  url?: string;
}

const submoduleRef = (commit: string): string => `refs/submodules/${commit}`;

/** The submodules that a commit both declares and pins. */
export async function submodulesOf(repository: Repository, commit: string): Promise<Submodule[]> {
  const listed = await repository.tryGit([
    'config',
    '-z',
    '--blob',
    `${commit}:.gitmodules`,
    '--get-regexp',
    '^submodule\\..*\\.(path|url)$',
  ]);
  const settings = settingsIn(listed);
  const urls = new Map(
    [...settings].flatMap(([key, folder]) =>
      key.endsWith('.path') ? [[folder, settings.get(key.replace(/path$/, 'url'))]] : [],
    ),
  );
  if (urls.size === 0) return [];
  return splitNul(await repository.git(['ls-tree', '-r', '-z', commit])).flatMap((entry) => {
    const [, pinned, folder = ''] = /^160000 commit (\w+)\t([^]+)$/.exec(entry) ?? [];
    return pinned && urls.has(folder) ? [{ folder, commit: pinned, url: urls.get(folder) }] : [];
  });
}

/** A relative address is relative to the repository that holds it. */
function resolveUrl(url: string, parent: string): string {
  if (!/^\.\.?\//.test(url)) return url;
  const [, host = '', folder = ''] = /^(\w+:\/\/[^/]*|[^/]+:)?(.*)$/.exec(parent) ?? [];
  return host + path.posix.join(folder, url);
}

/**
 * Copies the pinned commits of all submodules, from the user's checkout or else with their
 * credentials. Gives the first that cannot be had.
 */
export async function fetchSubmodules(
  repository: Repository,
  { kind, location }: OriginAddress,
  commit: string,
): Promise<{ folder: string; reason: string } | undefined> {
  for (const { folder, commit: pinned, url } of await submodulesOf(repository, commit)) {
    const sources: OriginAddress[] =
      kind === 'local' ? [{ kind, location: path.join(location, folder) }] : [];
    if (url) sources.push({ kind: 'remote', location: resolveUrl(url, location) });
    let from = (await repository.resolve(submoduleRef(pinned))) ? sources[0] : undefined;
    let reason = '';
    for (const source of sources) {
      if (from) break;
      // An address that a repository names gets git's own limits for submodules: no local path, and
      // no helper program.
      const fetched = await fetchRevision(
        repository,
        source.location,
        pinned,
        submoduleRef(pinned),
        source.kind === 'remote' ? { GIT_PROTOCOL_FROM_USER: '0' } : {},
      );
      if (fetched.kind === 'done') from = source;
      else reason = fetched.reason;
    }
    if (!from) return { folder, reason };
    const nested = await fetchSubmodules(repository, from, pinned);
    if (nested) return { ...nested, folder: `${folder}/${nested.folder}` };
  }
  return undefined;
}
