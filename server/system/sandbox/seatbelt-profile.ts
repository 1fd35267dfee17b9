import type { Mount } from './mounts';

/** Chrome's processes find each other through Mach services whose names start like this. */
const BROWSER_SERVICES = [
  'org.chromium.',
  'com.google.Chrome.',
  'com.google.chrome.',
  'com.microsoft.edgemac.',
];

const SYSTEM_SERVICES = [
  // Chrome hangs without these, even when headless.
  'com.apple.CARenderServer',
  'com.apple.windowserver.active',
  'com.apple.tccd.system',
  // Go checks TLS certificates through this.
  'com.apple.trustd.agent',
  // Proxy and DNS settings, and the file watchers of development servers.
  'com.apple.SystemConfiguration.configd',
  'com.apple.SystemConfiguration.DNSConfiguration',
  'com.apple.FSEvents',
];

const DEVICES = [
  '/dev/stdout',
  '/dev/stderr',
  '/dev/null',
  '/dev/dtracehelper',
  '/dev/autofs_nowait',
];

/**
 * sandbox-runtime forbids writing `.idea/`, `.vscode/` and the like anywhere below the working
 * directory, and packages hold such folders. Nothing below this one can be written anyway.
 */
function fromReadOnlyFolder<T>(work: () => T): T {
  const before = process.cwd();
  process.chdir('/usr/bin');
  try {
    return work();
  } finally {
    process.chdir(before);
  }
}

/**
 * The library's public interface reads several of these options only from a global configuration,
 * which starts proxies.
 */
async function libraryProfile(
  hidden: string[],
  readable: string[],
  writable: string[],
): Promise<string> {
  const { wrapCommandWithSandboxMacOS } =
    await import('@anthropic-ai/sandbox-runtime/dist/sandbox/macos-sandbox-utils.js');
  const commandLine = fromReadOnlyFolder(() =>
    wrapCommandWithSandboxMacOS({
      command: 'true',
      binShell: '/bin/sh',
      needsNetworkRestriction: false,
      readConfig: { denyOnly: hidden, allowWithinDeny: [...readable, ...writable] },
      writeConfig: { allowOnly: [...DEVICES, ...writable], denyWithinAllow: [] },
      allowGitConfig: true,
      allowMachLookup: [...SYSTEM_SERVICES, ...BROWSER_SERVICES.map((prefix) => `${prefix}*`)],
    }),
  );
  const quoted = /sandbox-exec -p '(.*)' \S+ -c true$/s.exec(commandLine)?.[1];
  if (!quoted) throw new Error('sandbox-runtime gave no profile');
  return quoted.replaceAll(`'"'"'`, "'");
}

const socketRule = (action: string, folder: string): string =>
  `(${action} network-outbound (remote unix-socket (subpath ${JSON.stringify(folder)})))`;

/**
 * sandbox-runtime's profile for these mounts, and the rules that it has no option for. A later rule
 * wins.
 */
export async function seatbeltProfile(mounts: Mount[]): Promise<string> {
  const pathsWith = (wanted: Mount['access']): string[] =>
    mounts.filter(({ access }) => access === wanted).map(({ source }) => source);
  const hidden = pathsWith('hidden');
  const writable = pathsWith('write');
  return [
    await libraryProfile(hidden, pathsWith('read'), writable),
    ...BROWSER_SERVICES.map((prefix) => `(allow mach-register (global-name-prefix "${prefix}"))`),
    // The sockets of Docker and ssh-agent are in hidden folders, and each is a way out.
    ...hidden.map((folder) => socketRule('deny', folder)),
    ...writable.map((folder) => socketRule('allow', folder)),
  ].join('\n');
}
