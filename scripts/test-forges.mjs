// Runs the tests that use a stand-in for GitHub or GitLab again, and holds every request and answer
// to that service's published description. GitHub's comes from npm, and takes 400 MB.
import { spawnSync } from 'node:child_process';
import path from 'node:path';
import { installTestPackage } from './install-test-package.mjs';

process.chdir(path.join(import.meta.dirname, '..'));
installTestPackage('e2e/forges');

const hasGitLab = Boolean(process.env.GITLAB_OPENAPI);
if (!hasGitLab) {
  console.log(
    "GitLab is left out. Name a copy of its repository's doc/api/openapi/openapi_v3.yaml in GITLAB_OPENAPI.",
  );
}
const files = ['e2e/forges/', 'github', ...(hasGitLab ? ['gitlab'] : [])];
const projects = ['forges', 'in-process', 'slow'].map((name) => `--project=${name}`);
const { status } = spawnSync(
  process.execPath,
  ['node_modules/vitest/vitest.mjs', 'run', ...projects, ...files],
  {
    stdio: 'inherit',
    env: { ...process.env, HOLD_TO_DESCRIPTIONS: '1' },
  },
);
process.exit(status ?? 1);
