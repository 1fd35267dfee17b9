import fs from 'node:fs';
import path from 'node:path';
import { isWithin } from '../files';
import { realPath } from './mounts';

/** Folders below the home folder that hold programs, and no keys. */
const INSTALLED = [
  ...[
    '.nvm',
    '.fnm',
    '.volta',
    '.asdf',
    '.tool-versions',
    '.nodenv',
    '.bun/bin',
    '.deno/bin',
    '.pyenv',
    '.rbenv',
    '.rvm',
    '.rustup',
    '.cargo/bin',
    '.sdkman/candidates',
    '.jenv',
    '.goenv',
  ],
  ...[
    '.local/bin',
    '.local/lib',
    '.local/pipx',
    '.claude/local',
    '.config/mise',
    '.nix-profile',
    '.local/state/fnm_multishells',
    'go/bin',
    'sdk',
  ],
  ...['mise', 'fnm', 'pnpm', 'pipx', 'uv/python', 'uv/tools', 'claude', 'gem/ruby'].map(
    (name) => `.local/share/${name}`,
  ),
  ...['ms-playwright', 'puppeteer', 'Cypress'].flatMap((name) => [
    `.cache/${name}`,
    `Library/Caches/${name}`,
  ]),
];
const SYSTEM = [
  '/home/linuxbrew',
  '/run/current-system',
  '/run/systemd/resolve',
  '/run/nscd',
  '/etc/resolv.conf',
];

/** Variables that name a toolchain or a certificate. */
export const TOOL_LOCATION =
  /^(?:SSL_CERT_(?:FILE|DIR)|NODE_EXTRA_CA_CERTS|(?:REQUESTS|CURL)_CA_BUNDLE|(?:GIT_SSL|CARGO_HTTP)_CAINFO|PIP_CERT|(?:JAVA|RUSTUP|PNPM|VOLTA|MAVEN|ANDROID)_HOME|GOROOT|(?:PYENV|RBENV|DOTNET)_ROOT|NVM_DIR|(?:ASDF|MISE)_DATA_DIR|CONDA_PREFIX|PLAYWRIGHT_BROWSERS_PATH)$/;

const SCRIPT = /\.(?:[cm]?[jt]s|py|rb|sh|jar)$/;

/**
 * A script, an ELF or a Mach-O file. Its mode proves nothing: on a Windows drive, a key is
 * executable too.
 */
function isProgram(file: string): boolean {
  try {
    if (!fs.statSync(file).isFile()) return false;
    const descriptor = fs.openSync(file, 'r');
    const start = Buffer.alloc(4);
    fs.readSync(descriptor, start);
    fs.closeSync(descriptor);
    return SCRIPT.test(file) || /^(?:2321|7f454c46|cffaedfe|cafebabe)/.test(start.toString('hex'));
  } catch {
    return false;
  }
}

/**
 * What a folder of programs needs around it. A folder such as ~/.docker keeps keys beside its
 * `bin`, so it is never shown whole.
 */
function installation(folder: string, home: string): string[] {
  const modules = /^.*?\/node_modules(?=\/|$)/.exec(folder)?.[0];
  if (modules) return [modules];
  if (!/^(?:s?bin|shims)$/.test(path.basename(folder))) return [folder];
  const prefix = path.dirname(folder);
  const isShared =
    isWithin(prefix, home) ||
    (path.dirname(prefix) === home && path.basename(prefix).startsWith('.')) ||
    fs.existsSync(path.join(prefix, '.git'));
  if (!isShared) return [prefix];
  const beside = [
    'lib',
    'libexec',
    'versions',
    'pyvenv.cfg',
    ...(path.basename(prefix) === '.local' ? [] : ['share']),
  ];
  return [folder, ...beside.map((name) => path.join(prefix, name))];
}

/** A program, with what it loads. Loose files in a folder of settings stay hidden. */
export function programFiles(file: string, home: string): string[] {
  const real = realPath(file);
  if (!real || !isProgram(real)) return [];
  const folder = path.dirname(real);
  const amongSettings =
    path.relative(home, folder).match(/^\.[^./]/) &&
    !/\/(?:s?bin|node_modules)(?:\/|$)/.test(folder);
  return [real, ...(amongSettings ? [] : installation(folder, home)), file];
}

function linksIn(folder: string): string[] {
  try {
    return fs
      .readdirSync(folder, { withFileTypes: true })
      .flatMap((entry) => (entry.isSymbolicLink() ? [path.join(folder, entry.name)] : []));
  } catch {
    return [];
  }
}

/** The toolchains of this machine that hiding `hidden` would take away. */
export function toolchainFiles(env: NodeJS.ProcessEnv, home: string, hidden: string[]): string[] {
  const onPath = (env.PATH ?? '').split(path.delimiter).filter((folder) => path.isAbsolute(folder));
  const isHidden = (file: string | undefined): boolean =>
    file !== undefined && hidden.some((root) => isWithin(root, file));
  const covered = [...new Set(onPath)].filter(
    (folder) => isHidden(folder) || isHidden(realPath(folder)),
  );
  const links = [...covered, '/usr/local/bin']
    .flatMap(linksIn)
    .filter((link) => isHidden(realPath(link)));
  return [
    ...SYSTEM,
    ...INSTALLED.map((name) => path.join(home, name)),
    ...Object.entries(env).flatMap(([name, value]) =>
      TOOL_LOCATION.test(name) && value && path.isAbsolute(value) ? [value] : [],
    ),
    ...covered.flatMap((folder) => installation(folder, home)),
    ...links.flatMap((link) => programFiles(link, home)),
  ];
}
