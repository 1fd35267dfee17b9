import js from '@eslint/js';
import reactHooks from 'eslint-plugin-react-hooks';
import { defineConfig } from 'eslint/config';
import globals from 'globals';
import typescript from 'typescript-eslint';

/**
 * Which rooms of `server/` each one may import. All may import `model` and `text`, and types from
 * anywhere.
 */
const ROOMS = {
  api: ['control', 'stories', 'system'],
  control: [
    'stories',
    'engine',
    'definitions',
    'intake',
    'store',
    'forges',
    'integrations',
    'git',
    'system',
  ],
  cli: ['stories', 'intake', 'definitions', 'git', 'system'],
  runner: ['stories', 'git', 'system'],
  definitions: ['stories', 'git', 'system'],
  intake: ['stories', 'system'],
  stories: ['engine'],
  store: ['system'],
  forges: ['system'],
  integrations: ['system'],
  git: ['system'],
  engine: [],
  system: [],
  model: [],
};
const ALL_ROOMS = [...Object.keys(ROOMS), 'main'];

/** The folders of `server/control/`, lowest first. Each may import those before it. */
const CONTROL = [
  'core',
  'projects',
  'people',
  'notify',
  'memory',
  'runs',
  'gates',
  'delivery',
  'dispatch',
  'triggers',
  'admin',
  'views',
];

const forbid = (folders, prefix) => ({
  regex: `^${prefix}(${folders.join('|')})(/|$)`,
  allowTypeImports: true,
  message: 'Imports point one way; see docs/maintainers/architecture.md.',
});

const UPWARDS = '(\\.\\./)+';
const roomsBeyond = (allowed) => ALL_ROOMS.filter((room) => !['model', ...allowed].includes(room));

function restrict(files, ...patterns) {
  const rules = { '@typescript-eslint/no-restricted-imports': ['error', { patterns }] };
  return { files, ignores: ['**/*.test.ts'], rules };
}

const importRules = [
  restrict(['app/**', 'components/**'], forbid(roomsBeyond(['stories']), `(@/|${UPWARDS})server/`)),
  restrict(['server/text/**'], forbid(ALL_ROOMS, UPWARDS)),
  ...Object.entries(ROOMS).map(([room, allowed]) =>
    restrict([`server/${room}/**`], forbid(roomsBeyond([room, ...allowed]), UPWARDS)),
  ),
  // Within `model/`, `../definitions/` is its own folder of that name.
  restrict(['server/model/**'], forbid(roomsBeyond([]), '\\.\\./\\.\\./')),
  ...CONTROL.slice(0, -1).map((folder, index) =>
    restrict(
      [`server/control/${folder}/**`],
      forbid(roomsBeyond(['control', ...ROOMS.control]), UPWARDS),
      forbid(CONTROL.slice(index + 1), UPWARDS),
    ),
  ),
];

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
  importRules,
);
