import { execFileSync, spawn } from 'node:child_process';
import { once } from 'node:events';
import fs from 'node:fs';
import net from 'node:net';
import os from 'node:os';
import path from 'node:path';
import { until } from './world';

const NOBODY = 65534;

async function freePort() {
  const probe = net.createServer().listen(0, '127.0.0.1');
  await once(probe, 'listening');
  const { port } = probe.address();
  await once(probe.close(), 'close');
  return port;
}

const settings = (port) => `[server]
HTTP_ADDR=127.0.0.1
HTTP_PORT=${port}
ROOT_URL=http://127.0.0.1:${port}/
DISABLE_SSH=true
OFFLINE_MODE=true
[database]
DB_TYPE=sqlite3
[security]
INSTALL_LOCK=true
[api]
MAX_RESPONSE_ITEMS=2
[cron.update_checker]
ENABLED=false
`;

function install(folder) {
  execFileSync('micromamba', ['create', '-qy', '-p', folder, '-c', 'conda-forge', 'gitea']);
  return `${folder}/bin/gitea`;
}

/**
 * The real Gitea on loopback, with the users `bot` and `lead`. It is the program that `GITEA` names,
 * or else conda-forge's.
 */
export async function startGitea() {
  const home = fs.mkdtempSync(path.join(os.tmpdir(), 'harness-gitea-'));
  const port = await freePort();
  const address = `http://127.0.0.1:${port}`;
  fs.mkdirSync(`${home}/custom/conf`, { recursive: true });
  fs.writeFileSync(`${home}/custom/conf/app.ini`, settings(port));
  // Gitea refuses to run as root.
  const user = process.getuid() === 0 ? { uid: NOBODY, gid: NOBODY } : {};
  if (user.uid) execFileSync('chown', ['-R', `${NOBODY}:${NOBODY}`, home]);
  const program = process.env.GITEA ?? install(`${home}/program`);
  const env = { HOME: home, GITEA_WORK_DIR: home, PATH: '/usr/local/bin:/usr/bin:/bin' };
  const options = { ...user, env, cwd: home };
  const run = (line) => execFileSync(program, line.split(' '), { ...options, encoding: 'utf8' });

  run('migrate');
  const tokens = {};
  for (const name of ['bot', 'lead']) {
    const account = `--username ${name} --email ${name}@example.test`;
    run(`admin user create ${account} --random-password --must-change-password=false`);
    tokens[name] = run(`admin user generate-access-token -u ${name} --scopes all --raw`).trim();
  }
  const server = spawn(program, ['web'], { ...options, stdio: 'ignore' });
  await until(() => fetch(`${address}/api/healthz`).catch(() => false), 'Gitea');

  const as = (name) => async (method, route, body) => {
    const isForm = body instanceof FormData;
    const response = await fetch(`${address}/api/v1/${route}`, {
      method,
      headers: {
        authorization: `token ${tokens[name]}`,
        ...(!isForm && { 'content-type': 'application/json' }),
      },
      body: isForm ? body : body && JSON.stringify(body),
    });
    const text = await response.text();
    if (!response.ok) throw new Error(`${method} ${route}: ${response.status} ${text}`);
    return text && JSON.parse(text);
  };
  return {
    address,
    token: tokens.bot,
    bot: as('bot'),
    lead: as('lead'),
    async stop() {
      server.kill('SIGKILL');
      await once(server, 'exit');
      fs.rmSync(home, { recursive: true, force: true });
    },
  };
}
