import { expect, test } from 'vitest';
import { refusedAmong } from '../policy/paths';
import { inlineTests, withInlineTests, withOldCheckParts } from './check-parts';
import { kindOf, runnersOf } from './file-kinds';
import { compareClaim, outOfScope } from './scope';

test.each(
  Object.entries({
    test: [
      'src/a.test.tsx',
      'packages/ui/__tests__/a.js',
      'src/__snapshots__/a.snap',
      'tests/data/in.json',
      'app/test_views.py',
      'pkg/sum_test.go',
      'core/src/test/java/A.java',
      'Api.Tests/Sum.cs',
      'spec/a_spec.rb',
    ],
    settings: [
      'vitest.config.mts',
      'web/jest.config.js',
      '.eslintignore',
      'eslint.config.mjs',
      'tsconfig.build.json',
      'tests/conftest.py',
      'pytest.ini',
      '.golangci.yml',
      'Makefile',
      '.npmrc',
      'ci.sh',
    ],
    manifest: ['package.json', 'api/pyproject.toml', 'pom.xml', 'go.mod', 'build.gradle.kts'],
    lock: ['pnpm-lock.yaml', 'go.sum'],
    prose: ['README.md', 'docs/shot.png', 'LICENSE'],
    product: [
      'src/contest.js',
      'src/latest.ts',
      'src/Manifest.java',
      'attest.py',
      'src/license.js',
      'index.html',
    ],
  }).flatMap(([kind, files]) => files.map((file) => [file, kind])),
)('%s is %s', (file, kind) => {
  expect(kindOf(file, new Set(['ci.sh']))).toBe(kind);
});

test('the scripts that checks execute are found through package scripts, and the sources that they name are not', () => {
  const scripts = {
    pretest: 'sh tools/prepare.sh',
    test: 'CI=1 node --no-warnings run.js && npm run inner',
    inner: './more',
    build: 'esbuild src/index.ts',
    start: 'node server.js',
  };
  expect(
    [...runnersOf(['npm test', 'npm run build', 'node --check src/app.js'], scripts)].sort(),
  ).toEqual(['more', 'run.js', 'tools/prepare.sh']);
});

test.each([
  {
    file: 'package.json',
    before: '{"scripts":{"test":"jest"}}',
    after: '{"scripts":{"test":"true"},"jest":{"testMatch":[]},"dependencies":{"ms":"2"}}',
    kept: ['"jest"', '"ms"'],
    gone: ['true', 'testMatch'],
  },
  {
    file: 'pyproject.toml',
    before: '[project]\ndependencies = []\n',
    after: '[tool.pytest.ini_options]\naddopts = "-k not"\n[project]\ndependencies = ["httpx"]\n',
    kept: ['httpx'],
    gone: ['addopts'],
  },
  {
    file: 'setup.cfg',
    before: '[flake8]\nmax-line-length = 80\n',
    after: '[options]\ninstall_requires = httpx\n',
    kept: ['httpx', 'max-line-length'],
    gone: [],
  },
  {
    file: 'pom.xml',
    before: '<project><properties></properties></project>',
    after:
      '<project><properties><skipTests>true</skipTests></properties><dependencies>gson</dependencies><build>excludes</build></project>',
    kept: ['gson'],
    gone: ['skipTests', 'excludes'],
  },
  {
    file: 'build.gradle',
    before: 'dependencies {\n}\n',
    after: 'dependencies {\n  gson\n}\ntest { enabled = false }\n',
    kept: ['gson'],
    gone: ['enabled'],
  },
])(
  'in $file, the checks are put back and a new dependency stays',
  ({ file, before, after, kept, gone }) => {
    const restored = withOldCheckParts(file, before, after);
    expect([...kept, ...gone].filter((text) => restored.includes(text))).toEqual(kept);
  },
);

test('a manifest that only gains a dependency is left as it is', () => {
  const after = '[project]\ndependencies = ["httpx"]\n\n[tool.ruff]\nline-length = 99\n';
  expect(
    withOldCheckParts('pyproject.toml', '[project]\n[tool.ruff]\nline-length = 99\n', after),
  ).toBe(after);
});

test('tests inside a source file move without its code', () => {
  const rust = (code, check) =>
    `fn ${code}() {\n}\n#[cfg(test)]\nmod tests {\n    fn ${check}() {\n    }\n}\nfn ${code}_below() {\n}\n`;
  expect(withInlineTests('lib.rs', rust('new', 'fresh'), rust('old', 'kept'))).toBe(
    rust('new', 'kept'),
  );
  expect(inlineTests('a.js', '// #[cfg(test)]\n>>> 1\n')).toBe('');
});

test.each([
  { scope: ['src/a.js'], changed: ['src/a.js', 'src/a.jsx'], strays: ['src/a.jsx'] },
  {
    scope: ['./src/', 'test/*.js'],
    changed: ['src/deep/.env.example', 'test/a.js', 'srcs/a.js'],
    strays: ['srcs/a.js'],
  },
  { scope: ['app/(shop)/[id]/**'], changed: ['app/(shop)/[id]/page.tsx'], strays: [] },
  {
    scope: ['web/package.json'],
    changed: ['web/package.json', 'pnpm-lock.yaml', 'api/uv.lock'],
    strays: ['api/uv.lock'],
  },
  { scope: ['src/**'], changed: ['package-lock.json'], strays: ['package-lock.json'] },
  { scope: ['!nothing'], changed: ['a.js'], strays: ['a.js'] },
])('within $scope, $strays stray', ({ scope, changed, strays }) => {
  expect(outOfScope(changed, scope, [])).toEqual(strays);
});

test('.harness is protected in any case of letters, beside what the project names', () => {
  expect(
    refusedAmong(['.Harness/config.yaml', 'infra/main.tf', 'src/a.js'], { protect: ['infra'] }),
  ).toEqual(['.Harness/config.yaml', 'infra/main.tf']);
});

test('a claim must hold the round, and nothing beyond the story', () => {
  const story = ['earlier.js', 'old.js', 'new.js', 'hidden.js', 'package-lock.json'];
  const claim = {
    claimed: ['./new.js', 'earlier.js', 'ghost.js'],
    round: [...story.slice(1), 'reverted.js'],
    story,
    renames: new Map([['new.js', 'old.js']]),
  };
  expect(compareClaim(claim)).toEqual({ invented: ['ghost.js'], concealed: ['hidden.js'] });
});
