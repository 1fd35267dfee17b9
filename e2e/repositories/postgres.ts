import { execFileSync, spawn } from 'node:child_process';
import { once } from 'node:events';
import fs from 'node:fs';
import os from 'node:os';
import path from 'node:path';
import getPort from 'get-port';
import postgres from 'postgres';
import { onTestFinished } from 'vitest';
import { until } from '../support/scenario';

const INSTALLED = '/usr/lib/postgresql';
const NOBODY = 65_534;

/**
 * A throwaway PostgreSQL server that asks for a password. It refuses to run as root, so then it
 * runs as nobody.
 */
export async function startPostgres(password) {
  const bin = fs
    .readdirSync(INSTALLED)
    .map((version) => path.join(INSTALLED, version, 'bin'))
    .findLast((folder) => fs.existsSync(path.join(folder, 'initdb')));
  const cwd = fs.mkdtempSync(path.join(os.tmpdir(), 'harness-postgres-'));
  const user = process.getuid() === 0 ? { uid: NOBODY, gid: NOBODY } : {};
  if (user.uid) fs.chownSync(cwd, NOBODY, NOBODY);
  fs.writeFileSync(path.join(cwd, 'password'), password);
  fs.chmodSync(path.join(cwd, 'password'), 0o644);
  execFileSync(
    path.join(bin, 'initdb'),
    ['--pgdata=data', '--username=app', '--pwfile=password', '--auth=scram-sha-256', '--no-sync'],
    {
      cwd,
      env: {},
      ...user,
    },
  );

  const port = await getPort({ host: '127.0.0.1' });
  const server = spawn(
    path.join(bin, 'postgres'),
    ['-D', 'data', '-F', '-h', '127.0.0.1', '-p', String(port), '-k', ''],
    {
      cwd,
      env: {},
      stdio: 'ignore',
      ...user,
    },
  );
  const ended = once(server, 'exit');
  const sql = postgres({
    host: '127.0.0.1',
    port,
    user: 'app',
    password,
    database: 'postgres',
    backoff: () => 0,
  });
  onTestFinished(async () => {
    await sql.end({ timeout: 1 });
    server.kill('SIGINT');
    await ended;
    fs.rmSync(cwd, { recursive: true, force: true });
  });
  await until(() => sql`select 1`.catch(() => undefined), 'PostgreSQL');
  return { bin, port, sql };
}
