import { expect, test } from 'vitest';
import { appsUrlFor, readNetwork } from './network';

test('by default only this machine is listened to, and no proxy is believed', () => {
  expect(readNetwork({ HARNESS_HOST: '' })).toEqual({ host: '127.0.0.1', proxies: [] });
});

test.each([
  [{ HARNESS_HOST: '0.0.0.0' }, /HARNESS_URL: To listen beyond/],
  [{ HARNESS_URL: 'harness.example.com' }, /HARNESS_URL: Give an address/],
  [{ HARNESS_URL: 'https://example.com/harness' }, /only the scheme/],
  [{ HARNESS_APPS_URL: 'http://10.0.0.1' }, /not an IP address/],
  [{ HARNESS_PROXIES: '10.0.0.0/8, proxy' }, /HARNESS_PROXIES/],
  [{ HARNESS_OIDC_ISSUER: 'https://id.example.com' }, /HARNESS_OIDC_CLIENT_ID/],
])('%j is refused', (env, reason) => {
  expect(() => readNetwork(env)).toThrow(reason);
});

test.each([
  [{}, 'http://127.0.0.1:7332', 'http://localhost:7332'],
  [{}, 'https://harness.example.com', undefined],
  [
    { HARNESS_APPS_URL: 'https://example.net/' },
    'https://harness.example.com',
    'https://example.net',
  ],
])('with %j, the apps of %s are under %s', (env, dashboard, expected) => {
  expect(appsUrlFor(readNetwork(env), dashboard)).toBe(expected);
});
