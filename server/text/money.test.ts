import { expect, test } from 'vitest';
import { formatDollars } from './money';

test.each([
  [0, '$0.00'],
  [0.003, '$0.003'],
  [0.00004249, '$0.000042'],
  [0.00999, '$0.01'],
  [0.5, '$0.50'],
  [1234.567, '$1,234.57'],
])('%d dollars read as %s', (amount, written) => {
  expect(formatDollars(amount)).toBe(written);
});
