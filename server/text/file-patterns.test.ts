import { expect, test } from 'vitest';
import { matcherOf } from './file-patterns';

test.each([
  ['app/(shop)/**', 'app/(shop)/cart/page.tsx', true],
  ['app/[id]', 'app/[id]/page.tsx', true],
  ['./src/', 'src/a.js', true],
  ['src', 'src2/a.js', false],
  ['.', '.github/ci.yml', true],
  ['/', 'a.js', true],
  [' ', 'a.js', false],
  ['!src', 'lib/a.js', false],
  ['!notes.md', '!notes.md', true],
])('%j takes in %s: %s', (pattern, file, expected) =>
  expect(matcherOf([pattern])(file)).toBe(expected),
);
