// Installs the package as a user would, from `npm pack` and from a git URL of the last commit, and
// runs it.
import { spawnSync } from 'node:child_process';
import path from 'node:path';
import { SCENARIO_PROGRAMS, ensurePrograms } from './system-packages.mjs';

process.chdir(path.join(import.meta.dirname, '..'));
const node = (...args) => spawnSync(process.execPath, args, { stdio: 'inherit' }).status ?? 1;

ensurePrograms(SCENARIO_PROGRAMS);
process.exit(
  node('scripts/build.mjs') ||
    node('node_modules/vitest/vitest.mjs', 'run', '--project=install', ...process.argv.slice(2)),
);
