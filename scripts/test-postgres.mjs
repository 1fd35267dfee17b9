// Sets up PostgreSQL and runs tests on it: the cluster tests, or the scenario tests.
// usage: node scripts/test-postgres.mjs cluster|postgres [FILE…]
import { spawnSync } from 'node:child_process';
import fs from 'node:fs';
import path from 'node:path';
import { SCENARIO_PROGRAMS, ensurePrograms } from './system-packages.mjs';

process.chdir(path.join(import.meta.dirname, '..'));
const [project, ...files] = process.argv.slice(2);
const node = (...args) => spawnSync(process.execPath, args, { stdio: 'inherit' }).status ?? 1;

ensurePrograms([
  {
    names: [
      'initdb',
      ...(fs.existsSync('/usr/lib/postgresql') ? fs.readdirSync('/usr/lib/postgresql') : []).map(
        (version) => `/usr/lib/postgresql/${version}/bin/initdb`,
      ),
    ],
    debian: 'postgresql',
  },
]);
if (project === 'cluster') {
  ensurePrograms([
    { names: ['nginx', '/usr/sbin/nginx'], debian: 'nginx' },
    { names: ['openssl'], debian: 'openssl' },
  ]);
}
ensurePrograms(SCENARIO_PROGRAMS);
process.exit(
  node('scripts/build.mjs') ||
    node(
      'node_modules/vitest/vitest.mjs',
      'run',
      '--config=vitest.postgres.config.mjs',
      `--project=${project}`,
      ...files,
    ),
);
