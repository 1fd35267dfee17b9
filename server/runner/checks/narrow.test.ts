import { expect, test } from 'vitest';
import { partsOf } from '../../text/shell/join';
import { linksOf } from './links';
import { narrowCommand } from './narrow';

const packages = [
  {
    folder: '.',
    scripts: { test: 'jest && npm run lint', lint: 'eslint .', piped: 'jest | tee log' },
  },
  { folder: 'web', scripts: { pretest: 'tsc', test: 'vitest run' } },
  { folder: 'api', scripts: { test: 'node --test' } },
];

const narrowed = (command, files, more) => {
  const result = narrowCommand(command, packages, { files, ...more });
  return result && partsOf(result).map((part) => part.replace(/export PATH="[^"]*" && /, ''));
};

test.each([
  ['node --test', ['test/a.test.js', 'test/a.json'], ["node --test 'test/a.test.js'"]],
  [
    'node --import tsx --test "src/**/*.test.ts"',
    ['src/a/b.test.ts', 'e2e/c.test.ts'],
    ["node --import tsx --test 'src/a/b.test.ts'"],
  ],
  ['npm test', ['a.test.js'], ["jest --coverage=false 'a.test.js'", 'eslint .']],
  [
    'pnpm -r run test',
    ['web/a.test.ts'],
    ["cd 'web' && tsc", "cd 'web' && vitest run --coverage.enabled=false 'a.test.ts'"],
  ],
  [
    'cd py && .venv/bin/python -m pytest -p no:warnings tests',
    ['py/tests/test_a.py', 'py/tests/util.py'],
    ["cd 'py' && .venv/bin/python -m pytest -p no:warnings 'tests/test_a.py'"],
  ],
  ['go test -race ./...', ['cart/a_test.go', 'cart/b_test.go'], ["go test -v -race './cart'"]],
  [
    'cargo test --workspace',
    ['tests/cart.rs'],
    ['cargo test --no-fail-fast --test cart --workspace'],
  ],
  ['cargo test', ['src/cart.rs', 'tests/cart.rs'], ['cargo test --no-fail-fast']],
  [
    'mvn -B test',
    ['src/test/java/CartTest.java'],
    ['mvn -B test -Dtest=CartTest -Dsurefire.failIfNoSpecifiedTests=false'],
  ],
  ['./gradlew test', ['src/test/java/CartTest.java'], ['./gradlew test --tests CartTest']],
  ['node --test', ['src/a.spec.js'], undefined],
  ['npm run piped', ['a.test.js'], undefined],
  ['make test', ['test/a.test.js'], undefined],
])('%s with %s', (command, files, expected) => {
  expect(narrowed(command, files)).toEqual(expected);
});

test('altered code is not linted', () => {
  expect(narrowed('npm test', ['a.test.js'], { withoutLinters: true })).toHaveLength(1);
});

test.each([
  ['npm test', ['jest', 'eslint .']],
  ['npm test -- --bail', ['npm test -- --bail']],
  ['a && b || c', ['a && b || c']],
  ['export A=1 && a && b', ['a', 'b']],
])('the links of %s', (command, expected) => {
  expect(linksOf(command, packages).map(({ text }) => text)).toEqual(expected);
});
