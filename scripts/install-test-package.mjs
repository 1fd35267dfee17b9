import { execFileSync } from 'node:child_process';
import fs from 'node:fs';
import path from 'node:path';

/** Installs the package in a folder of tests, unless its lock file is as it last was. */
export function installTestPackage(name) {
  const folder = path.join(import.meta.dirname, '..', name);
  const lockFile = fs.readFileSync(path.join(folder, 'package-lock.json'), 'utf8');
  const stamp = path.join(folder, 'node_modules/.installed-from');
  if (fs.existsSync(stamp) && fs.readFileSync(stamp, 'utf8') === lockFile) return;
  const options = ['--ignore-scripts', '--include=dev', '--no-audit', '--no-fund'];
  execFileSync('npm', ['ci', ...options], { cwd: folder, stdio: 'inherit' });
  fs.writeFileSync(stamp, lockFile);
}
