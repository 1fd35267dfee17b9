import os from 'node:os';
import path from 'node:path';
import which from 'which';
import { isWithin } from '../files';
import type { Home } from '../home';
import { packageFile } from '../package-root';
import { AGENT_VARIABLES } from '../programs';
import { type Policy, realPath } from './mounts';
import { packageSettings } from './package-managers';
import type { PrivateNetwork } from './private-network';
import { programFiles, toolchainFiles } from './toolchains';

export interface Program {
  command: string;
  args: string[];
  cwd: string;
  env: Record<string, string>;
}

/** What one child is given, beyond the machine's programs. */
export interface Grant {
  home: Home;
  /** The users' own checkouts. */
  checkouts: string[];
  readable: string[];
  writable: string[];
  /** The folder of the package managers' caches. It is writable too. */
  caches: string;
  /** Without one, the child shares the host's. */
  network?: PrivateNetwork;
}

/**
 * They hold other people's files, and the sockets of Docker, D-Bus and ssh-agent, each of which is
 * a way out.
 */
function sharedFolders(): string[] {
  if (process.platform === 'darwin') return ['/Users', '/Volumes', '/private/tmp'];
  return ['/home', '/root', '/tmp', '/var/tmp', '/run', '/media', '/mnt/c/Users', os.tmpdir()];
}

/**
 * The parts of the harness that children run. The package may itself be, or be in, a hidden folder.
 */
function shippedFiles(): string[] {
  const hoisted = /^.*?\/node_modules(?=\/)/.exec(packageFile())?.[0];
  return [
    ...['server/presets', 'dist', 'node_modules', 'package.json'].map((name) => packageFile(name)),
    ...(hoisted ? [hoisted] : []),
  ];
}

/** Programs that a command line names by their full path. */
function namedPrograms({ command, args, env }: Program, userHome: string): string[] {
  const words = args
    .flatMap((arg) => [arg, ...arg.split(/[\s"';&|()=]+/)])
    .map((word) => word.replace(/^(?:~|\$HOME|\$\{HOME\})(?=\/)/, () => userHome));
  return [
    command,
    which.sync(command, { path: env.PATH, nothrow: true }) ?? '',
    ...new Set(words),
  ].filter((word) => path.isAbsolute(word));
}

export async function policyFor(
  program: Program,
  { home, checkouts, readable, writable, caches }: Grant,
): Promise<Policy> {
  const userHome = os.homedir();
  const closed = [home.root, ...checkouts];
  const hidden = [...sharedFolders(), userHome, ...closed];
  const realClosed = closed.flatMap((folder) => realPath(folder) ?? []);
  const isOpen = (file: string): boolean =>
    !realClosed.some((folder) => isWithin(folder, realPath(file) ?? file));
  const filesOf = (file: string | undefined): string[] =>
    file ? programFiles(file, userHome) : [];
  const found = [
    ...new Set([
      ...toolchainFiles(process.env, userHome, hidden),
      ...namedPrograms(program, userHome).flatMap(filesOf),
    ]),
  ];
  // The owner chose these, so they may even be in a checkout.
  const chosen = [
    process.execPath,
    ...Object.values(AGENT_VARIABLES).map((name) => process.env[name]),
    process.env.HARNESS_BROWSER,
  ].flatMap(filesOf);
  const opened = (process.env.HARNESS_SANDBOX_READ ?? '')
    .split(path.delimiter)
    .filter((file) => path.isAbsolute(file));
  // Cargo's home is a cache here, and it also reads settings from every folder above the project.
  const settings = (await packageSettings(userHome)).map(([name, text]) => [
    path.join(name.startsWith('.cargo') ? home.root : userHome, name),
    text,
  ]);
  return {
    hidden,
    readable: [
      ...new Set([...found.filter(isOpen), ...chosen, ...opened, ...shippedFiles(), ...readable]),
    ],
    writable: [...writable, caches],
    caches,
    replaced: Object.fromEntries(settings),
  };
}
