// Installs and builds what the tests need. Missing system programs take root, or sudo.
import { spawnSync } from 'node:child_process';
import path from 'node:path';
import { SCENARIO_PROGRAMS, ensurePrograms } from './system-packages.mjs';

const build = path.join(import.meta.dirname, 'build.mjs');
const { status } = spawnSync(process.execPath, [build], { stdio: 'inherit' });
if (status !== 0) process.exit(status ?? 1);
ensurePrograms(SCENARIO_PROGRAMS);
await import('./install-test-agents.mjs');
