import { execFileSync } from 'node:child_process';
import { randomInt, randomUUID } from 'node:crypto';
import fs from 'node:fs';
import os from 'node:os';
import path from 'node:path';
import getPort, { portNumbers } from 'get-port';
import { signalProcess } from '../../server/runner/workspace/leftovers';
import { processTree } from './processes';

const DEBIAN = '/usr/lib/postgresql';
const NOBODY = 65_534;

/** Below the range that outgoing connections use, so that it is still free after a restart. */
export const lastingPort = () =>
  getPort({ host: '127.0.0.1', port: portNumbers(randomInt(20_000, 30_000), 32_000) });

/** Debian keeps the server's programs off the PATH. */
export function postgresProgram(name) {
  const versions = fs.existsSync(DEBIAN) ? fs.readdirSync(DEBIAN).sort((a, b) => b - a) : [];
  return (
    versions
      .map((version) => path.join(DEBIAN, version, 'bin', name))
      .find((file) => fs.existsSync(file)) ?? name
  );
}

/** An empty database on the server at `url`. */
export function createDatabase(url) {
  const name = `test_${randomUUID().replaceAll('-', '')}`;
  execFileSync(postgresProgram('createdb'), ['--maintenance-db', `${url}/postgres`, name]);
  return `${url}/${name}`;
}

/** A real PostgreSQL of the test's own, on loopback. It will not run as root. */
export async function startPostgres() {
  const folder = fs.mkdtempSync(path.join(os.tmpdir(), 'harness-postgres-'));
  const user = process.getuid() === 0 ? { uid: NOBODY, gid: NOBODY } : {};
  if (user.uid) fs.chownSync(folder, NOBODY, NOBODY);
  const port = await lastingPort();
  const run = (name, ...args) =>
    execFileSync(postgresProgram(name), args, {
      ...user,
      cwd: folder,
      env: { PATH: process.env.PATH, PGDATA: path.join(folder, 'data'), LC_ALL: 'C' },
      stdio: ['ignore', 'ignore', 'inherit'],
    });
  const start = () =>
    run(
      'pg_ctl',
      'start',
      '--wait',
      '--timeout=180',
      '--log=log',
      `--options=-h 127.0.0.1 -p ${port} -k ${folder} -c fsync=off`,
    );
  const crash = () => run('pg_ctl', 'stop', '--wait', '--mode=immediate');
  let frozen = [];
  function freeze() {
    frozen = processTree(
      parseInt(fs.readFileSync(path.join(folder, 'data/postmaster.pid'), 'utf8')),
    );
    for (const { pid } of frozen) signalProcess(pid, 'SIGSTOP');
  }
  const thaw = () => frozen.splice(0).forEach(({ pid }) => signalProcess(pid, 'SIGCONT'));
  run('initdb', '--username=harness', '--auth=trust', '--encoding=UTF8', '--no-sync');
  start();
  return {
    url: `postgresql://harness@127.0.0.1:${port}`,
    start,
    crash,
    freeze,
    thaw,
    destroy() {
      thaw();
      if (fs.existsSync(path.join(folder, 'data/postmaster.pid'))) crash();
      fs.rmSync(folder, { recursive: true, force: true, maxRetries: 5 });
    },
  };
}

/** Vitest's global setup: every world then gets a database of its own here. */
export async function setup() {
  const postgres = await startPostgres();
  process.env.HARNESS_TEST_POSTGRES = postgres.url;
  return postgres.destroy;
}
