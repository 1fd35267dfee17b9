import { expect, test } from 'vitest';
import { keysNamedIn, looksSecret } from './env-file';

test.each([
  ['STRIPE_SECRET_KEY', 'made-up-value', true],
  ['PGPASSWORD', 'made-up-value', true],
  ['DATABASE_URL', 'postgres://app:hunter2@localhost/app', true],
  ['ANYTHING', 'a1'.repeat(20), true],
  ['DATABASE_URL', 'postgres://localhost:5432/app', false],
  ['AUTH_URL', 'http://localhost:3000', false],
  ['KEYBOARD_LAYOUT', 'international', false],
  ['PRIVATE_KEY_PATH', 'keys/development.pem', false],
  ['TOKEN', 'short', false],
])('%s=%s is secret: %s', (name, value, expected) =>
  expect(looksSecret(name, value)).toBe(expected),
);

test('keys are found in prose, and error codes and columns are not', () => {
  expect(
    keysNamedIn(
      '用STRIPE_SECRET_KEY和 `SLACK_BOT_TOKEN`; answer INVALID_API_KEY; id is the PRIMARY_KEY.',
    ),
  ).toEqual(['STRIPE_SECRET_KEY', 'SLACK_BOT_TOKEN']);
});
