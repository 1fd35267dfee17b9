import { expect, test } from 'vitest';
import { proposeCommands } from './propose-commands';

const manifest = (scripts, more = {}) =>
  JSON.stringify({ scripts, devDependencies: { vitest: '4' }, ...more });
const APP = { 'package.json': manifest({ test: 'vitest', dev: 'vite', 'type-check': 'tsc' }) };
const PYTEST = '-m pytest --continue-on-collection-errors';

test.each([
  [
    'npm',
    { ...APP, 'package-lock.json': '' },
    {
      setup: 'npm ci',
      checks: { typecheck: 'npm run type-check', test: 'npm run test' },
      preview: 'npm run dev -- --port $PORT',
      test_files: 'npx vitest run',
    },
  ],
  [
    'pnpm',
    { ...APP, 'pnpm-lock.yaml': '' },
    {
      setup: 'pnpm install --frozen-lockfile --config.strict-dep-builds=false',
      preview: 'pnpm run dev --port $PORT',
    },
  ],
  [
    'yarn 1',
    { ...APP, 'yarn.lock': '' },
    { setup: 'yarn install --frozen-lockfile', checks: { test: 'yarn run test' } },
  ],
  [
    'modern yarn',
    { ...APP, 'yarn.lock': '', '.yarnrc.yml': '' },
    { setup: 'yarn install --immutable' },
  ],
  [
    'a pnpm workspace',
    {
      'package.json': '{}',
      'pnpm-workspace.yaml': '',
      'packages/a/package.json': manifest({ test: 'vitest' }),
    },
    {
      setup: 'pnpm install --config.strict-dep-builds=false',
      checks: { test: 'pnpm -r --no-bail run test' },
    },
  ],
  [
    'a pinned pnpm, whose page is in a package',
    {
      'package.json': manifest({ dev: 'turbo dev' }, { packageManager: 'pnpm@10.0.0' }),
      'pnpm-workspace.yaml': '',
      'examples/demo/package.json': manifest({ dev: 'vite' }),
      'apps/web/package.json': manifest({ dev: 'next dev --turbopack' }),
    },
    { setup: 'pnpm install', preview: 'cd apps/web && pnpm run dev --port $PORT' },
  ],
  [
    'a test script that watches',
    { 'package.json': manifest({ test: 'jest --watchAll' }) },
    { checks: { test: 'npx jest' }, test_files: 'npx jest --runTestsByPath' },
  ],
  [
    'a test script that watches, beside one that does not',
    { 'package.json': manifest({ test: 'vitest --watch', 'test:ci': 'vitest run' }) },
    { checks: { test: 'npm run test:ci' } },
  ],
  [
    'pip, with what the tests need in a group and in tox.ini',
    {
      'pyproject.toml':
        '[dependency-groups]\ndev = [\n  "httpx >= 1",\n  { include-group = "x" },\n]\n[tool.x]\n',
      'tox.ini':
        '[testenv]\ncommands = pytest\ndeps = pytest\n  mock\n  py27: old\n[testenv:docs]\ndeps = sphinx\n',
      'test_a.py': '',
    },
    { setup: "python3 -m venv .venv && .venv/bin/python -m pip install 'httpx>=1' pytest mock" },
  ],
  [
    'a lock file of pnpm 8',
    { ...APP, 'pnpm-lock.yaml': "lockfileVersion: '6.0'\n" },
    { setup: 'npx --yes pnpm@8 install --frozen-lockfile', checks: { test: 'npm run test' } },
  ],
  [
    'uv',
    { 'pyproject.toml': 'dev = ["ruff"]\n[tool.ruff]', 'uv.lock': '', 'tests/test_a.py': '' },
    {
      setup: 'uv sync --locked',
      checks: {
        lint: 'uv run --no-sync python -m ruff check .',
        test: `uv run --no-sync python ${PYTEST}`,
      },
    },
  ],
  [
    'Poetry',
    { 'pyproject.toml': '[tool.poetry]', 'tests/test_a.py': '' },
    { checks: { test: `poetry run python ${PYTEST}` } },
  ],
  [
    'pip',
    { 'requirements.txt': '', 'requirements-dev.txt': '', 'test_a.py': '' },
    {
      setup:
        'python3 -m venv .venv && .venv/bin/python -m pip install -r requirements.txt -r requirements-dev.txt pytest',
    },
  ],
  [
    'Django',
    { 'requirements.txt': 'django', 'manage.py': '', 'shop/tests.py': '' },
    { checks: { test: '.venv/bin/python manage.py test --noinput' } },
  ],
  [
    'Go',
    { 'go.mod': '' },
    { setup: 'go mod download', checks: { lint: 'go vet ./...', test: 'go test ./...' } },
  ],
  [
    'a Cargo workspace',
    { 'Cargo.toml': '[workspace]', 'crates/a/Cargo.toml': '' },
    { checks: { test: 'cargo test --workspace --no-fail-fast' } },
  ],
  [
    'Maven modules',
    { 'pom.xml': '', 'core/pom.xml': '' },
    { checks: { test: 'mvn --batch-mode --fail-at-end test' } },
  ],
  [
    'Gradle',
    { 'settings.gradle.kts': '', gradlew: '', 'app/build.gradle.kts': '' },
    { checks: { test: 'bash gradlew --no-daemon --continue test' } },
  ],
  [
    'a sub-folder',
    { 'apps/web/package.json': APP['package.json'], 'examples/x/go.mod': '' },
    { setup: 'cd apps/web && npm install', checks: { test: 'cd apps/web && npm run test' } },
  ],
  [
    'two sub-folders',
    { 'api/go.mod': '', 'web/package.json': APP['package.json'] },
    {
      checks: {
        test: 'failed=0; (cd api && go test ./...) || failed=1; (cd web && npm run test) || failed=1; exit $failed',
      },
      test_files: undefined,
    },
  ],
])('%s', async (_, tree, expected) => {
  expect(
    await proposeCommands({ files: Object.keys(tree), read: async (file) => tree[file] }),
  ).toMatchObject(expected);
});

test('a broken manifest, or a folder whose name would be shell syntax, proposes nothing', async () => {
  const tree = { 'package.json': '{', 'a;touch x/go.mod': '', '$(x)/go.mod': '' };
  expect(
    await proposeCommands({ files: Object.keys(tree), read: async (file) => tree[file] }),
  ).toEqual({});
});

test('one package of a workspace gets its own checks, by the package manager of the workspace', async () => {
  const tree = {
    'package.json': manifest({ test: 'turbo test' }, { workspaces: ['apps/*'] }),
    'yarn.lock': '',
    'apps/shop/package.json': manifest({ test: 'vitest' }),
    'apps/blog/package.json': manifest({ lint: 'eslint' }),
  };
  const { setup, checks } = await proposeCommands(
    { files: Object.keys(tree), read: async (file) => tree[file] },
    'apps/shop',
  );
  expect({ setup, checks }).toEqual({
    setup: 'cd apps/shop && yarn install --frozen-lockfile',
    checks: { test: 'cd apps/shop && yarn run test' },
  });
});
