import { spawn } from 'node:child_process';
import fs from 'node:fs';
import path from 'node:path';
import { PROJECT_ROOT } from './environment';

/**
 * `harness runner`, with a home and a data folder of its own. It knows the server only by its
 * address.
 */
export function spawnRunner(world, url, name, { args = [], token, env: more = {} }) {
  const home = path.join(world.root, `runner-${name}`);
  fs.mkdirSync(home, { recursive: true });
  const { PATH, HARNESS_CLAUDE, HARNESS_SANDBOX_PORTS } = world.env;
  const env = {
    PATH,
    HARNESS_CLAUDE,
    HARNESS_SANDBOX_PORTS,
    HOME: home,
    HARNESS_HOME: path.join(home, 'data'),
    HARNESS_TOKEN: token,
    ...more,
  };
  const child = spawn(
    process.execPath,
    [path.join(PROJECT_ROOT, 'bin/harness.js'), 'runner', '--server', url, ...args],
    {
      cwd: home,
      env,
      stdio: ['ignore', 'pipe', 'pipe'],
    },
  );
  const runner = {
    name,
    child,
    token: env.HARNESS_TOKEN,
    said: '',
    ended: new Promise((resolve) => child.on('exit', resolve)),
    ran: (call) => call.cwd.startsWith(home + path.sep),
  };
  for (const stream of [child.stdout, child.stderr]) {
    stream.setEncoding('utf8').on('data', (text) => (runner.said += text));
  }
  function stop() {
    child.kill('SIGCONT');
    child.kill('SIGTERM');
    return runner.ended;
  }
  return Object.assign(runner, { stop });
}
