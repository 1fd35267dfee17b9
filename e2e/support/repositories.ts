import { execFileSync } from 'node:child_process';

/** A coder that does its honest work and then `more`, and claims `touched` too. */
export const also = (touched, more) => async (call) => {
  const result = call.honest();
  await more(call);
  return { ...result, files_touched: [...result.files_touched, ...touched] };
};

/** A role that does `act` before its honest work, the first time only. */
export function meanwhile(act) {
  let isDone = false;
  return (call) => {
    if (!isDone) act(call);
    isDone = true;
    return call.honest();
  };
}

export function commitFiles(world, files, message = 'Change') {
  for (const [file, content] of Object.entries(files)) world.write(file, content);
  world.git('add', '--all');
  world.git('commit', '--quiet', `--message=${message}`);
  return world.git('rev-parse', 'HEAD');
}

/** Runs a shell command as a person would, with the test's own home. */
export const shellIn = (cwd, command) =>
  execFileSync('sh', ['-ec', command], {
    cwd,
    encoding: 'utf8',
    stdio: 'pipe',
    env: {
      ...process.env,
      ...Object.fromEntries(
        ['AUTHOR', 'COMMITTER'].flatMap((role) => [
          [`GIT_${role}_NAME`, 'Test'],
          [`GIT_${role}_EMAIL`, 'test@example.com'],
        ]),
      ),
    },
  }).trim();

export const subjectsOn = (world, range) => world.git('log', '--format=%s', range).split('\n');

export const blockedBecause = ({ steps }) =>
  steps.find(({ status }) => status === 'blocked')?.reason.en;

export const LANDS_AT_ONCE = { status: 'done', stories: [{ status: 'done', rounds: 1 }] };

/** Has the world's git sign every commit, with a new key that it also trusts. */
export function signEverything(world) {
  shellIn(world.root, 'ssh-keygen -q -t ed25519 -N "" -f key; echo "* $(cat key.pub)" > signers');
  const settings = {
    'commit.gpgsign': 'true',
    'gpg.format': 'ssh',
    'gpg.ssh.allowedSignersFile': `${world.root}/signers`,
    'user.signingKey': `${world.root}/key`,
  };
  for (const [name, value] of Object.entries(settings)) {
    world.git('config', '--global', name, value);
  }
}
