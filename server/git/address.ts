import { existsSync } from 'node:fs';
import os from 'node:os';
import path from 'node:path';
import { fileURLToPath } from 'node:url';
import { execa } from 'execa';
import { tryGit } from './git';

/**
 * The user's repository: a folder on this machine, or a URL. It is reached with the user's own git
 * settings.
 */
export interface OriginAddress {
  kind: 'local' | 'remote';
  location: string;
}

const SSH_ADDRESS = /^(ssh:\/\/(?:[^@/]+@)?|(?:[\w.-]+@)?)(\w[\w.-]*)((?::(?!\/\/)|\/).*)$/;

/** The folder of a repository that is on this machine, even if a `file://` URL names it. */
export function folderOf({ kind, location }: OriginAddress): string | undefined {
  if (kind === 'local') return location;
  const url = URL.parse(location);
  return url?.protocol === 'file:' && !url.host ? fileURLToPath(url) : undefined;
}

/** The host that an alias in the user's SSH settings stands for. Nothing is connected to. */
async function sshHostOf(alias: string, cwd?: string): Promise<string> {
  const chosen =
    process.env.GIT_SSH_COMMAND || (await tryGit(['config', 'core.sshCommand'], { cwd })).stdout;
  const settings = path.join(os.homedir(), '.ssh', 'config');
  const file = !chosen && existsSync(settings) ? ['-F', settings] : [];
  const { stdout = '' } = await execa(
    'sh',
    ['-c', `${chosen || 'ssh'} "$@"`, 'ssh', ...file, '-G', alias],
    { cwd: cwd ?? '/', reject: false, stdin: 'ignore', timeout: 10_000 },
  );
  return /^hostname (\S+)$/m.exec(stdout)?.[1] ?? alias;
}

/** A URL with the user's `insteadOf` rules and SSH aliases spelled out. */
export async function withoutAliases(location: string, cwd?: string): Promise<string> {
  const url = (await tryGit(['ls-remote', '--get-url', '--', location], { cwd })).stdout;
  const [, start, alias, rest] = SSH_ADDRESS.exec(url) ?? [];
  return alias ? start + (await sshHostOf(alias, cwd)) + rest : url || location;
}
