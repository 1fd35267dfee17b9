// Takes stories through a Node project with PostgreSQL, a Python project and a pnpm monorepo. It
// sets itself up on Debian and Ubuntu.
import { spawnSync } from 'node:child_process';
import path from 'node:path';
import { ensurePrograms } from './system-packages.mjs';

process.chdir(path.join(import.meta.dirname, '..'));

function node(...args) {
  const { status } = spawnSync(process.execPath, args, { stdio: 'inherit' });
  if (status !== 0) process.exit(status ?? 1);
}

/** For a package that puts no program on the PATH. */
const unless = (probe, debian) =>
  spawnSync('sh', ['-c', probe]).status === 0 ? [] : [{ names: [], debian }];

node('scripts/build.mjs', 'install', 'client', 'server');
ensurePrograms([
  { names: ['bwrap'], debian: 'bubblewrap' },
  ...unless('ls /usr/lib/postgresql/*/bin/initdb', 'postgresql'),
  ...unless('/usr/bin/python3 -I -c "import pytest"', 'python3-pytest'),
  ...unless('/usr/bin/python3 -I -c "import ensurepip"', 'python3-venv'),
]);
node(
  'node_modules/vitest/vitest.mjs',
  'run',
  '--project=repositories',
  '--maxWorkers=2',
  ...process.argv.slice(2),
);
