import { spawnSync } from 'node:child_process';
import fs from 'node:fs';
import readline from 'node:readline/promises';

const isThere = (name) =>
  Boolean(name) && spawnSync('sh', ['-c', 'command -v "$0"', name]).status === 0;

const INSTALLERS = {
  'apt-get': (packages) =>
    `apt-get -qq update && DEBIAN_FRONTEND=noninteractive apt-get -qq install -y --no-install-recommends ${packages}`,
  dnf: (packages) => `dnf install -y ${packages}`,
  pacman: (packages) => `pacman -S --needed --noconfirm ${packages}`,
  zypper: (packages) => `zypper --non-interactive install ${packages}`,
};

const needsSudo = () => process.getuid?.() !== 0;

/** The shell command that installs the packages, where this system's package manager is known. */
function installCommand(packages) {
  const installer = Object.keys(INSTALLERS).find(isThere);
  return installer && INSTALLERS[installer](packages.join(' '));
}

function runAsRoot(script) {
  const [command, ...args] = [...(needsSudo() ? ['sudo'] : []), 'sh', '-c', script];
  // Standard output is kept for the sign-in link.
  return spawnSync(command, args, { stdio: ['inherit', 2, 2] }).status === 0;
}

const missingAmong = (programs) =>
  programs.filter(({ names }) => !names.some(isThere)).map(({ debian }) => debian);

/**
 * For tests. Installs the package of each program that is found under none of its `names`, or ends
 * the process.
 */
export function ensurePrograms(programs) {
  const missing = missingAmong(programs);
  if (missing.length === 0) return;
  console.error(`The tests need ${missing.join(', ')}; installing.`);
  const script = installCommand(missing);
  if (script && runAsRoot(script)) return;
  console.error(`Install ${missing.join(', ')} with your package manager, and try again.`);
  process.exit(1);
}

async function agrees(question) {
  if (!process.stdin.isTTY) return false;
  const terminal = readline.createInterface({ input: process.stdin, output: process.stderr });
  const answer = await terminal.question(`${question} [Y/n] `).catch(() => 'no');
  terminal.close();
  return /^(?:y|yes|)$/i.test(answer.trim());
}

/**
 * For users. Installs what is missing, after asking if that takes sudo. Without it the product
 * still starts.
 */
export async function offerPrograms(programs) {
  const missing = missingAmong(programs);
  if (missing.length === 0) return;
  const script = installCommand(missing);
  console.error(`Agents need ${missing.join(' and ')}, which this machine lacks.`);
  if (!script) {
    return console.error('Install that with your package manager. No restart is needed.');
  }
  const isAllowed =
    !needsSudo() || (await agrees(`This installs it:\n  sudo sh -c '${script}'\nRun it now?`));
  if (isAllowed && runAsRoot(script)) return;
  console.error(
    `Runs wait until it is installed. No restart is needed after:\n  sudo sh -c '${script}'`,
  );
}

export const SANDBOX =
  process.platform === 'linux'
    ? [
        { names: ['bwrap'], debian: 'bubblewrap' },
        { names: ['pasta'], debian: 'passt' },
        { names: ['ip', '/sbin/ip', '/usr/sbin/ip'], debian: 'iproute2' },
      ]
    : [];

/** Ubuntu's Chromium is a snap, which cannot run in the sandbox. */
export function hasChromiumPackage() {
  const system = fs.existsSync('/etc/os-release') ? fs.readFileSync('/etc/os-release', 'utf8') : '';
  return !/^ID=["']?ubuntu/m.test(system) && Object.keys(INSTALLERS).some(isThere);
}

/** What agents, checks and previews need in the scenario tests. */
export const SCENARIO_PROGRAMS = [
  {
    names: [
      process.env.HARNESS_BROWSER,
      'chromium',
      'chromium-browser',
      'google-chrome',
      '/Applications/Google Chrome.app/Contents/MacOS/Google Chrome',
    ],
    debian: 'chromium',
  },
  ...SANDBOX,
  { names: ['rg'], debian: 'ripgrep' },
  { names: ['ssh-keygen'], debian: 'openssh-client' },
];
