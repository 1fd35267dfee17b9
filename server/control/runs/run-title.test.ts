import { expect, test } from 'vitest';
import { titleFor } from './run-title';

test.each([
  [{ title: 'Cart', text: 'Sell things.', stories: [] }, 'Cart'],
  [{ text: '', stories: [{ title: 'Sign in' }, { title: 'Sign out' }] }, 'Sign in, Sign out'],
  [{ text: 'People write notes. They find them again.', stories: [] }, 'People write notes.'],
  [undefined, 'lint'],
])('a run of %j is called %s', (reading, title) => {
  expect(titleFor({ name: 'lint' }, reading, {})).toBe(title);
});
