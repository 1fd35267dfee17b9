import os from 'node:os';
import { findProgram } from '../programs';
import { type Policy, mountsFor, realPath, replacementsFor } from './mounts';
import { CACHES_LINK, mavenOptions } from './package-managers';
import type { Program } from './policy';
import { type PrivateNetwork, RESOLVER_FILE } from './private-network';

/**
 * Bubblewrap writes one JSON line here when the sandbox exists, and one when a command that did
 * start has ended.
 */
export const STATUS_FD = 3;

/** A command line, and what it reads from the descriptors after `STATUS_FD`. */
export interface Wrapped extends Program {
  feeds?: string[];
  /** A folder to remove once the command has ended. */
  temporary?: string;
}

/**
 * Variables go through a pipe: on the command line any user could read them, and in bubblewrap's
 * own environment one such as LD_PRELOAD would run code outside the sandbox.
 */
export function inBubblewrap(
  bwrap: string,
  { command, args, cwd, env }: Program,
  policy: Policy,
  network?: PrivateNetwork,
): Wrapped {
  const mounts = mountsFor(policy);
  const replacements = replacementsFor(policy, mounts);
  const resolver = network?.resolver;
  const variables = {
    ...env,
    TMPDIR: '/tmp',
    MAVEN_OPTS: mavenOptions(env, '/tmp'),
    ...(process.getuid?.() === 0 && { TAR_OPTIONS: '--no-same-owner' }),
  };
  const options = [
    ...[
      '--unshare-pid',
      '--unshare-ipc',
      '--new-session',
      '--die-with-parent',
      '--cap-drop',
      'ALL',
      '--json-status-fd',
      String(STATUS_FD),
    ],
    ...['--ro-bind', '/', '/', '--dev', '/dev', '--proc', '/proc'],
    ...mounts.flatMap(({ access, at, source }) =>
      access === 'hidden'
        ? ['--tmpfs', at]
        : [access === 'read' ? '--ro-bind-try' : '--bind', source, at],
    ),
    ...replacementsFor({ ...policy, replaced: { [os.homedir()]: '' } }, mounts).flatMap(
      ([folder]) => ['--dir', folder],
    ),
    ...replacements.flatMap(([file], index) => ['--file', String(STATUS_FD + 2 + index), file]),
    ...(resolver
      ? [
          '--ro-bind-data',
          String(STATUS_FD + 2 + replacements.length),
          realPath(RESOLVER_FILE) ?? RESOLVER_FILE,
        ]
      : []),
    ...['--symlink', policy.caches, `/tmp/${CACHES_LINK}`],
    ...Object.entries(variables).flatMap((variable) => ['--setenv', ...variable]),
    ...['--chdir', cwd],
  ];
  if (options.some((option) => option.includes('\0'))) {
    throw new Error('A variable or a path holds a NUL character');
  }
  const feeds = [
    options.map((option) => `${option}\0`).join(''),
    ...replacements.map(([, text]) => text),
    ...(resolver ? [resolver] : []),
  ];
  const own = ['--args', String(STATUS_FD + 1), '--', command, ...args];
  return {
    command: network ? (findProgram('nsenter') ?? 'nsenter') : bwrap,
    args: network ? [...network.entrance, bwrap, ...own] : own,
    cwd: '/',
    env: {},
    feeds,
  };
}
