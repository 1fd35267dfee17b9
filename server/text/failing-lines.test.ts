import { expect, test } from 'vitest';
import { failingLines } from './failing-lines';

const passing = (name) =>
  Array.from({ length: 200 }, (_, index) => `${name} test: ✓ case ${index}`);

test('the failure of one package is shown, although another one printed last', () => {
  const failure = [
    'core test: \u001b[31mFAIL\u001b[39m sum.test.ts',
    'core test: expected 3 to be 4',
  ];
  const output = [...passing('core'), ...failure, ...passing('web'), '(exit status 1)'].join('\n');
  const shown = failingLines(output, 2000);

  expect(shown).toContain('core test: FAIL sum.test.ts\ncore test: expected 3 to be 4');
  expect([shown.length < 2000, shown.endsWith('(exit status 1)')]).toEqual([true, true]);
});

test('output that names no failure is shown from its end', () => {
  expect(failingLines(passing('web').join('\n'), 8)).toBe('case 199');
});
