import path from 'node:path';

/**
 * `settings` define a check and nothing else; a `manifest` does that beside listing dependencies.
 */
export type FileKind = 'test' | 'settings' | 'manifest' | 'lock' | 'prose' | 'product';

const TEST_FOLDER =
  /(?:^|\/)(?:tests?|specs?|e2e|cypress|testdata|__(?:tests|mocks|snapshots|fixtures)__|src\/(?:it|\w+Test|testFixtures)|[\w.]+\.Tests?)\//;
const TEST_NAME =
  /(?:[._-](?:test|spec|cy)s?(?:-d)?\.\w+(?:\.snap)?|^tests?\.\w+|^test[_-].*\.\w+|[a-z0-9](?:Tests?|IT|Spec)\.(?:java|kt|scala|groovy|cs|swift|php))$/;

const RUNNABLE = /(?:[._-](?:test|spec)|(?:^|\/)test[_-][^/]*|Tests?)\.(?!snap$|json$)\w+$/;

/** By its name it holds tests, and is no helper, fixture or snapshot that any test may use. */
export const isRunnableTest = (file: string): boolean => RUNNABLE.test(file);

const SETTINGS = new RegExp(
  `^(?:${[
    String.raw`(?:vite|vitest|jest|playwright|cypress|karma|ava|babel|eslint|prettier|stylelint)\.(?:[\w-]+\.)?(?:config|conf|workspace|setup)\.\w+`,
    String.raw`\.(?:eslint|prettier|stylelint|mocha|babel|nyc|c8|swc|npm|yarn|tap|coverage|pylint|oxlint)(?:rc|ignore)(?:\.\w+)?`,
    String.raw`[tj]sconfig(?:\.[\w-]+)?\.json|biome\.jsonc?|turbo\.json|nx\.json|bunfig\.toml|node\.config\.json|setupTests\.\w+`,
    String.raw`conftest\.py|sitecustomize\.py|noxfile\.py|\.?(?:pytest|tox|mypy)\.(?:ini|toml)|\.flake8|\.?ruff\.toml|pyrightconfig\.json`,
    String.raw`\.golangci\.\w+|\.?(?:clippy|rustfmt)\.toml|checkstyle\.xml|junit-platform\.properties|maven\.config|\.rspec|\.rubocop\.yml|phpunit\.xml(?:\.dist)?`,
    String.raw`(?:GNU)?[Mm]akefile|[Jj]ustfile|Taskfile\.ya?ml|Rakefile|gradlew|mvnw`,
  ].join('|')})$`,
);

/** Each lock file, with the manifest that it follows. */
export const LOCK_FILES: Record<string, string> = {
  ...Object.fromEntries(
    [
      'package-lock.json',
      'npm-shrinkwrap.json',
      'pnpm-lock.yaml',
      'yarn.lock',
      'bun.lock',
      'bun.lockb',
    ].map((name) => [name, 'package.json']),
  ),
  ...Object.fromEntries(
    ['uv.lock', 'poetry.lock', 'pdm.lock'].map((name) => [name, 'pyproject.toml']),
  ),
  'Pipfile.lock': 'Pipfile',
  'go.sum': 'go.mod',
  'Cargo.lock': 'Cargo.toml',
  'Gemfile.lock': 'Gemfile',
  'composer.lock': 'composer.json',
};

const MANIFEST =
  /^(?:package\.json|pyproject\.toml|setup\.cfg|Cargo\.toml|pom\.xml|build\.gradle(?:\.kts)?|go\.mod|requirements[\w-]*\.txt|Pipfile|Gemfile|composer\.json)$/;
const PROSE =
  /\.(?:md|rst|adoc|png|jpe?g|gif|webp)$|^(?:README|LICEN[SC]E|CHANGELOG|NOTICE)(?:\.txt)?$|^\.git(?:ignore|keep)$|^\.keep$/i;

/** `runners` are the scripts that the check commands execute. */
export function kindOf(file: string, runners: ReadonlySet<string>): FileKind {
  const name = path.posix.basename(file);
  if (Object.hasOwn(LOCK_FILES, name)) return 'lock';
  if (MANIFEST.test(name)) return 'manifest';
  if (SETTINGS.test(name) || file.endsWith('.cargo/config.toml')) return 'settings';
  if (TEST_FOLDER.test(file) || TEST_NAME.test(name)) return 'test';
  if (runners.has(file)) return 'settings';
  return PROSE.test(name) ? 'prose' : 'product';
}

const EXECUTED =
  /(?:^|[;&|(]\s*)(?:\w+=\S*\s+)*(?:(?:npx\s+)?(?:node|tsx|ts-node|bun|sh|bash|python3?|ruby|perl)\s+(?:(?!--check|-c\b|-m\b)-\S+\s+)*([\w./-]+\.\w+)|(\.\/[\w./-]+))/g;
const PACKAGE_SCRIPT = /\b(?:npm|pnpm|yarn|bun)\s+(?:(?:run|run-script|-\S+)\s+)*([\w:.-]+)/g;

/** The files that these commands execute, directly or through the package's scripts. */
export function runnersOf(commands: string[], scripts: Record<string, string>): Set<string> {
  const reached = new Set(commands);
  for (const command of reached) {
    for (const [, name] of command.matchAll(PACKAGE_SCRIPT)) {
      for (const prefix of ['pre', '', 'post']) {
        reached.add(String(scripts[`${prefix}${name}`] ?? ''));
      }
    }
  }
  return new Set(
    [...reached].flatMap((command) =>
      [...command.matchAll(EXECUTED)].map((match) =>
        path.posix.normalize(match[1] ?? match[2] ?? ''),
      ),
    ),
  );
}
