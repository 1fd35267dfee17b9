import { createHash, generateKeyPairSync, randomUUID, sign } from 'node:crypto';
import { once } from 'node:events';
import http from 'node:http';
import { text } from 'node:stream/consumers';

const CLIENT = { id: 'harness', secret: 'made-up-secret' };
const encode = (value) => Buffer.from(JSON.stringify(value)).toString('base64url');

/** A stand-in for an OIDC provider that, like Entra ID, sends no `email_verified`.
 * It signs in whoever `email` is at the time, and checks the client's secret and PKCE. */
export async function startIdentityProvider() {
  const { privateKey, publicKey } = generateKeyPairSync('rsa', { modulusLength: 2048 });
  const server = http.createServer().listen(0, '127.0.0.1').unref();
  await once(server, 'listening');
  const issuer = `http://127.0.0.1:${server.address().port}`;
  const provider = {
    email: '',
    env: {
      HARNESS_OIDC_ISSUER: issuer,
      HARNESS_OIDC_CLIENT_ID: CLIENT.id,
      HARNESS_OIDC_CLIENT_SECRET: CLIENT.secret,
    },
  };
  const grants = new Map();

  function tokens(form) {
    const grant = grants.get(form.get('code'));
    if (
      form.get('client_secret') !== CLIENT.secret ||
      createHash('sha256').update(form.get('code_verifier')).digest('base64url') !==
        grant?.code_challenge
    ) {
      return undefined;
    }
    const now = Math.floor(Date.now() / 1000);
    const claims = {
      iss: issuer,
      aud: CLIENT.id,
      sub: `id-${grant.email}`,
      name: grant.email,
      email: grant.email,
      tid: 'tenant',
      nonce: grant.nonce,
      iat: now,
      exp: now + 600,
    };
    const unsigned = `${encode({ alg: 'RS256', kid: 'key' })}.${encode(claims)}`;
    return {
      token_type: 'Bearer',
      access_token: randomUUID(),
      id_token: `${unsigned}.${sign('sha256', Buffer.from(unsigned), privateKey).toString('base64url')}`,
    };
  }
  const documents = {
    '/.well-known/openid-configuration': {
      issuer,
      authorization_endpoint: `${issuer}/authorize`,
      token_endpoint: `${issuer}/token`,
      jwks_uri: `${issuer}/keys`,
      id_token_signing_alg_values_supported: ['RS256'],
    },
    '/keys': { keys: [{ ...publicKey.export({ format: 'jwk' }), kid: 'key', alg: 'RS256' }] },
  };

  server.on('request', async (request, response) => {
    const { pathname, searchParams: query } = new URL(request.url, issuer);
    if (pathname === '/authorize') {
      const code = randomUUID();
      grants.set(code, { ...Object.fromEntries(query), email: provider.email });
      return response
        .writeHead(302, {
          location: `${query.get('redirect_uri')}?${new URLSearchParams({ code, state: query.get('state') })}`,
        })
        .end();
    }
    const answer =
      pathname === '/token'
        ? tokens(new URLSearchParams(await text(request)))
        : documents[pathname];
    response
      .writeHead(answer ? 200 : 400, { 'content-type': 'application/json' })
      .end(JSON.stringify(answer ?? { error: 'invalid_request' }));
  });
  return provider;
}
