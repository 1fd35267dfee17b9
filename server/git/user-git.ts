import os from 'node:os';
import path from 'node:path';
import type { UserGit } from '../model/protocol/user-git';
import { readIfThere } from '../system/files';
import { type OriginAddress, folderOf } from './address';
import { readConfig } from './config';
import { tryGit } from './git';
import { hasLfsProgram } from './lfs';
import type { Repository } from './repository';

const FILTER_KEY = /^filter\.(.+)\.(?:clean|process)$/;

function usualIgnoreFile(): string {
  const settings = process.env.XDG_CONFIG_HOME || path.join(os.homedir(), '.config');
  return path.join(settings, 'git', 'ignore');
}

/** Absent for a folder, which means nothing in a workspace. */
function publicAddress(remote: string): string | undefined {
  if (/^[\w.-]+@[\w.-]+:[\w./~-]+$/.test(remote)) return remote;
  const url = URL.parse(remote);
  return url?.host ? `${url.protocol}//${url.host}${url.pathname}` : undefined;
}

/** What decides, besides the repository's own files, how the user's git would store a file. */
export async function readUserGit(repository: Repository, origin: OriginAddress): Promise<UserGit> {
  const cwd = folderOf(origin) ?? repository.gitDir;
  const ask = async (...args: string[]): Promise<string> => (await tryGit(args, { cwd })).stdout;
  const [config, everywhere, here] = await Promise.all([
    readConfig(cwd),
    ask('config', '--type=path', 'core.excludesFile'),
    ask('rev-parse', '--git-path', 'info/exclude'),
  ]);
  const remote = origin.kind === 'remote' ? origin.location : config.get('remote.origin.url');
  const rules = await Promise.all(
    [everywhere || usualIgnoreFile(), here].map((file) => readIfThere(path.resolve(cwd, file))),
  );
  const names = new Set([...config.keys()].flatMap((key) => FILTER_KEY.exec(key)?.[1] ?? []));
  names.delete('lfs');
  return {
    ignored: rules
      .flatMap((text) => text?.split(/\r?\n/) ?? [])
      .filter((line) => /^[^#]/.test(line)),
    remote: publicAddress(remote ?? ''),
    signsIn: cwd,
    lfs: hasLfsProgram(),
    filters: names.size > 0 ? { names: [...names], cwd } : undefined,
  };
}
