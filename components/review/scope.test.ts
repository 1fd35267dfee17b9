import { expect, test } from 'vitest';
import { scopeAfterEdit } from './scope';

const BEFORE = '- `src/a.js`\n- `src/b.js`: old\n- `store.save()` keeps it\n';

test.each([
  [
    `${BEFORE}- \`README.md\`: say so\n| src/c.js | new |\n1. docs/api.md.`,
    ['src/a.js', 'src/b.js', 'test/**', 'README.md', 'src/c.js', 'docs/api.md'],
  ],
  ['- `src/a.js`\n', ['src/a.js', 'test/**']],
  [
    `${BEFORE}Do not touch \`src/auth.js\`.\n- Keep it small, e.g. one function.`,
    ['src/a.js', 'src/b.js', 'test/**'],
  ],
])('the scope follows the files that %j lists', (after, files) =>
  expect(scopeAfterEdit(['src/a.js', 'src/b.js', 'test/**'], BEFORE, after)).toEqual(files),
);
