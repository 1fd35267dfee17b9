import { expect, test } from 'vitest';
import { fromDraft } from './commands-draft';

test('no check is lost to a missing or repeated name', () => {
  const checks = [
    ['test', 'a'],
    ['test', 'b'],
    ['', 'c'],
    ['lint', ' '],
  ].map(([name, command]) => ({ name, command }));
  expect(fromDraft({ setup: ' ', preview: '', checks })).toEqual({
    setup: '',
    preview: '',
    checks: { test: 'a', 'test-2': 'b', check: 'c' },
  });
});
