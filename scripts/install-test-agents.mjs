// Installs Codex, Gemini CLI and opencode for the tests. They take a gigabyte, so they
// have a package of their own, which `npm start` never installs.
import fs from 'node:fs';
import path from 'node:path';
import { installTestPackage } from './install-test-package.mjs';

const root = path.join(import.meta.dirname, '..');
installTestPackage('e2e/agents');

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
