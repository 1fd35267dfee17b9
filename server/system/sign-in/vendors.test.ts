import { expect, test } from 'vitest';
import { vendorSignIn } from './vendors';

const runner = { OPENAI_API_KEY: 'machine', GEMINI_API_KEY: 'google' };

test.each([
  ['openai', {}, { headers: { authorization: 'Bearer machine' } }],
  ['google', {}, { headers: { 'x-goog-api-key': 'google' } }],
  ['openai', { OPENAI_API_KEY: 'own' }, { headers: { authorization: 'Bearer own' } }],
])('%s with %j signs in by %j', (vendor, own, expected) => {
  expect(vendorSignIn(vendor, own, runner)).toEqual(expected);
});

test("an address in an agent's file never gets the machine's key", () => {
  const url = 'https://gateway.test/v1';
  expect(vendorSignIn('openai', { OPENAI_BASE_URL: url }, runner)).toEqual({ url, headers: {} });
});

test('a Claude subscription is not lent to another agent', () => {
  expect(vendorSignIn('anthropic', {}, { CLAUDE_CODE_OAUTH_TOKEN: 'token' })).toBeUndefined();
});
