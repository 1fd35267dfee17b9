import fs from 'node:fs/promises';
import os from 'node:os';
import path from 'node:path';
import { isWithin, writeWithFolders } from '../files';
import type { Wrapped } from './bubblewrap';
import { type Policy, mountsFor } from './mounts';
import { CACHES_LINK, mavenOptions } from './package-managers';
import type { Program } from './policy';
import { seatbeltProfile } from './seatbelt-profile';

const quote = (word: string): string => `'${word.replaceAll("'", "'\\''")}'`;

/** Version managers look for their installations below HOME, which the child gets anew. */
const TOOL_FOLDERS = {
  RUSTUP_HOME: '.rustup',
  PYENV_ROOT: '.pyenv',
  RBENV_ROOT: '.rbenv',
  VOLTA_HOME: '.volta',
  ASDF_DATA_DIR: '.asdf',
  MISE_DATA_DIR: '.local/share/mise',
};

function variablesFor(
  env: Program['env'],
  temporary: string,
  home: string,
): Record<string, string> {
  const tools = Object.entries(TOOL_FOLDERS).map(([name, folder]) => [
    name,
    path.join(os.homedir(), folder),
  ]);
  return {
    ...Object.fromEntries(tools),
    ...env,
    HOME: home,
    TMPDIR: temporary,
    // On macOS these two ignore TMPDIR, and Java ignores HOME.
    CLAUDE_CODE_TMPDIR: temporary,
    MAC_CHROMIUM_TMPDIR: temporary,
    MAVEN_OPTS: mavenOptions(
      env,
      temporary,
      `-Duser.home=${home}`,
      `-Djava.io.tmpdir=${temporary}`,
    ),
  };
}

/**
 * The same policy on macOS, where it is untried. Nothing can be mounted there, so the child gets a
 * home folder of its own.
 */
export async function inSeatbelt(
  { command, args, cwd, env }: Program,
  policy: Policy,
): Promise<Wrapped> {
  // Programs put sockets in here, and a socket's path may have only 104 bytes.
  const temporary = await fs.realpath(await fs.mkdtemp('/tmp/harness-'));
  const home = path.join(temporary, 'home');
  await fs.mkdir(home);
  await fs.symlink(policy.caches, path.join(temporary, CACHES_LINK));
  for (const [file, text] of Object.entries(policy.replaced)) {
    if (isWithin(os.homedir(), file)) {
      await writeWithFolders(path.join(home, path.relative(os.homedir(), file)), text);
    }
  }

  // Variables come from a file that is read inside, so that none of them steers the start of the
  // sandbox.
  const exports = Object.entries(variablesFor(env, temporary, home)).map(
    ([name, value]) => `export ${quote(`${name}=${value}`)}\n`,
  );
  const file = path.join(temporary, '.variables');
  await fs.writeFile(file, exports.join(''), { mode: 0o600 });
  const script = `. ${quote(file)} && /bin/rm ${quote(file)} && exec "$@"`;
  const profile = await seatbeltProfile(
    mountsFor({ ...policy, writable: [...policy.writable, temporary] }),
  );
  return {
    command: '/usr/bin/sandbox-exec',
    args: ['-p', profile, '/bin/sh', '-c', script, 'sh', command, ...args],
    cwd,
    env: {},
    temporary,
  };
}
