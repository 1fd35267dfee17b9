import js from '@eslint/js';
import reactHooks from 'eslint-plugin-react-hooks';
import { defineConfig } from 'eslint/config';
import globals from 'globals';
import typescript from 'typescript-eslint';

/** Which rooms of `server/` each one may import. Anything may import `model`, and types from anywhere. */
const ROOMS = {
  api: ['control', 'system'],
  control: ['engine', 'definitions', 'intake', 'store', 'integrations', 'git', 'system'],
  cli: ['intake', 'definitions', 'git', 'system'],
  runner: ['git', 'system'],
  definitions: ['git', 'system'],
  intake: ['system'],
  store: ['system'],
  integrations: ['system'],
  git: ['system'],
  engine: [],
  system: [],
  model: [],
};
const ALL_ROOMS = [...Object.keys(ROOMS), 'main'];

function importsOnly(files, allowed, prefix) {
  const others = ALL_ROOMS.filter((room) => !['model', ...allowed].includes(room));
  const patterns = [
    {
      regex: `^${prefix}(${others.join('|')})/`,
      allowTypeImports: true,
      message: 'Imports point one way; see docs/architecture.md.',
    },
  ];
  return {
    files,
    ignores: ['**/*.test.ts'],
    rules: { '@typescript-eslint/no-restricted-imports': ['error', { patterns }] },
  };
}

export default defineConfig(
  { ignores: ['dist', '.next', 'server/store/generated', 'next-env.d.ts', 'test-results'] },
  js.configs.recommended,
  typescript.configs.strict,
  {
    languageOptions: { globals: { ...globals.node, ...globals.browser } },
    rules: {
      eqeqeq: 'error',
      curly: ['error', 'multi-line'],
      'no-nested-ternary': 'error',
      'no-sequences': ['error', { allowInParentheses: false }],
      '@typescript-eslint/consistent-type-imports': ['error', { disallowTypeAnnotations: false }],
      '@typescript-eslint/no-unused-vars': [
        'error',
        { argsIgnorePattern: '^_', varsIgnorePattern: '^_', ignoreRestSiblings: true },
      ],
    },
  },
  // Some samples are CommonJS projects.
  {
    files: ['server/presets/samples/*/repo/**'],
    rules: { '@typescript-eslint/no-require-imports': 'off' },
  },
  { files: ['app/**', 'components/**'], ...reactHooks.configs.flat.recommended },
  importsOnly(['app/**', 'components/**'], [], '(@/|(\\.\\./)+)server/'),
  ...Object.entries(ROOMS).map(([room, allowed]) =>
    importsOnly([`server/${room}/**`], [room, ...allowed], '(\\.\\./)+'),
  ),
);
