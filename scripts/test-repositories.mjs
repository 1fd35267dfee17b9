// Takes stories through real toolchains: Node, pnpm, Python, Go, Rust and Java. It sets itself up on
// Debian and Ubuntu.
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
  { names: ['git-lfs'], debian: 'git-lfs' },
  { names: ['git-crypt'], debian: 'git-crypt' },
  { names: ['ssh'], debian: 'openssh-client' },
  ...unless('ls /usr/lib/postgresql/*/bin/initdb', 'postgresql'),
  ...unless('/usr/bin/python3 -I -c "import pytest"', 'python3-pytest'),
  ...unless('/usr/bin/python3 -I -c "import ensurepip"', 'python3-venv'),
  ...unless('ls /usr/bin/go', 'golang-go'),
  ...unless('ls /usr/bin/cargo', 'cargo'),
  ...unless('ls /usr/bin/mvn', 'maven'),
  ...unless('ls /usr/bin/javac', 'default-jdk-headless'),
  ...unless('ls /usr/share/maven-repo/junit/junit/4.x', 'junit4'),
  ...unless('ls /usr/share/java/surefire-junit4.jar', 'libsurefire-java'),
  ...['compiler', 'resources'].flatMap((name) =>
    unless(
      `ls /usr/share/maven-repo/org/apache/maven/plugins/maven-${name}-plugin`,
      `libmaven-${name}-plugin-java`,
    ),
  ),
]);
node(
  'node_modules/vitest/vitest.mjs',
  'run',
  '--project=repositories',
  '--maxWorkers=2',
  ...process.argv.slice(2),
);
if (process.argv.length === 2) {
  node('scripts/prepare-tests.mjs');
  node('node_modules/@playwright/test/cli.js', 'test', '--grep', '@gitea');
}
