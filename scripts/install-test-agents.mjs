// Installs Codex, Gemini CLI and opencode for the tests. They take a gigabyte, so they
// have a package of their own, which `npm start` never installs.
import { execFileSync } from 'node:child_process';
import fs from 'node:fs';
import path from 'node:path';

const root = path.join(import.meta.dirname, '..');
const folder = path.join(root, 'e2e/agents');
const lockFile = fs.readFileSync(path.join(folder, 'package-lock.json'), 'utf8');
const stamp = path.join(folder, 'node_modules/.installed-from');

if (!fs.existsSync(stamp) || fs.readFileSync(stamp, 'utf8') !== lockFile) {
  const options = ['--ignore-scripts', '--include=dev', '--no-audit', '--no-fund'];
  execFileSync('npm', ['ci', ...options], { cwd: folder, stdio: 'inherit' });
  fs.writeFileSync(stamp, lockFile);
}

// opencode's own launcher is a placeholder until its install script has run.
const PROGRAMS = {
  codex: '@openai/codex/bin/codex.js',
  gemini: '@google/gemini-cli/bundle/gemini.js',
  opencode: `opencode-${process.platform}-${process.arch}/bin/opencode`,
};
for (const [name, file] of Object.entries(PROGRAMS)) {
  const link = path.join(root, 'node_modules/.bin', name);
  fs.rmSync(link, { force: true });
  fs.symlinkSync(path.join('../../e2e/agents/node_modules', file), link);
}
