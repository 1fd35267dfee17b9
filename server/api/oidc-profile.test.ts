import { expect, test } from 'vitest';
import { startStandIn } from '../../e2e/support/stand-in';
import { readProfile } from './oidc-profile';

const ENTRA = { iss: 'https://login.example/tenant/v2.0', tid: 'tenant' };
const GUEST = { ...ENTRA, idp: 'https://sts.example/elsewhere/' };
const email = 'member@example.com';

async function verifiedAddress(claims, userInfo) {
  const provider = await startStandIn(({ url }) => [
    200,
    url.pathname === '/me' ? userInfo : { userinfo_endpoint: userInfo && `${url.origin}/me` },
  ]);
  const idToken = `header.${Buffer.from(JSON.stringify({ sub: 'one', ...claims })).toString('base64url')}.signature`;
  const profile = await readProfile(provider, { idToken, accessToken: 'token' });
  return profile?.emailVerified ? profile.email : undefined;
}

test.each([
  [{ email, email_verified: true }, email],
  [{ email, email_verified: 'true' }, email],
  [{ email, email_verified: false }, undefined],
  [{ email }, undefined],
  [{ ...ENTRA, email }, email],
  [{ ...ENTRA, preferred_username: email }, email],
  [
    { ...ENTRA, email: 'other@elsewhere.example', xms_edov: false, preferred_username: email },
    email,
  ],
  [{ ...ENTRA, email, email_verified: false }, undefined],
  [{ ...GUEST, email, preferred_username: email }, undefined],
  [{ ...GUEST, email, xms_edov: true }, email],
])('a token with %j proves the address %s', async (claims, expected) => {
  expect(await verifiedAddress(claims)).toBe(expected);
});

test('what a token leaves out is asked of the provider, for the same person only', async () => {
  expect(await verifiedAddress({ email }, { sub: 'one', email, email_verified: true })).toBe(email);
  expect(
    await verifiedAddress({ email }, { sub: 'two', email, email_verified: true }),
  ).toBeUndefined();
});
