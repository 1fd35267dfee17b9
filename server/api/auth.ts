import { createHmac } from 'node:crypto';
import type { IncomingMessage, ServerResponse } from 'node:http';
import { betterAuth } from 'better-auth';
import { prismaAdapter } from 'better-auth/adapters/prisma';
import { createAuthMiddleware } from 'better-auth/api';
import { toNodeHandler } from 'better-auth/node';
import { genericOAuth } from 'better-auth/plugins/generic-oauth';
import { magicLink } from 'better-auth/plugins/magic-link';
import type { Control } from '../control/core/control';
import { recordAuditEntry } from '../control/people/audit-log';
import { PAGE_KEY, PASSWORD_LENGTH } from '../model/people/access';
import type { Network } from '../system/network';
import { readProfile } from './oidc-profile';

const DAY_SECONDS = 86_400;
const SESSION_SECONDS = 30 * DAY_SECONDS;
const CLIENT_HEADER = 'x-harness-client';
const TRIES = { window: 60, max: 10 };

/**
 * The only parts of better-auth that can be reached. Accounts and links are made in the server's
 * own process.
 */
export const SIGN_IN_ROUTE =
  /^\/api\/auth\/(?:sign-in\/email|sign-in\/social|callback\/oidc|magic-link\/verify|sign-out)$/;

type Call = { path?: string } | null;
const isByLink = (call: Call): boolean => call?.path === '/magic-link/verify';
const unlessByLink = async (_row: unknown, call: Call): Promise<boolean> => !isByLink(call);
const staysUnverified = async (_row: unknown, call: Call) =>
  isByLink(call) ? { data: { emailVerified: false } } : undefined;

function oidcProviders({ oidc }: Network) {
  if (!oidc) return [];
  const { issuer, clientId, clientSecret } = oidc;
  const discoveryUrl = `${issuer}/.well-known/openid-configuration`;
  return [
    {
      providerId: 'oidc',
      discoveryUrl,
      clientId,
      clientSecret,
      scopes: ['openid', 'email', 'profile'],
      getUserInfo: (tokens: { idToken?: string; accessToken?: string }) =>
        readProfile(discoveryUrl, tokens),
      disableSignUp: true,
      requireIdTokenVerification: true,
      disableProviderLogout: true,
    },
  ];
}

export function createAuth(control: Control, secret: string, network: Network) {
  const { db, url, signals } = control;
  const { proxies } = network;
  const links = new Map<unknown, string>();

  async function recordSignIn({ userId }: { userId: string }): Promise<void> {
    await recordAuditEntry(control, {
      actor: await db.user.findUniqueOrThrow({ where: { id: userId } }),
      action: 'account.signIn',
    });
  }

  const pageKeyOf = (sessionId: string): string =>
    createHmac('sha256', secret).update(`${PAGE_KEY} ${sessionId}`).digest('hex');

  // Only at sign-in: a session that is merely renewed must not hand its key to whoever holds the
  // cookie.
  const handOverPageKey = createAuthMiddleware(
    async ({ context: { newSession }, path, setCookie }) => {
      if (!newSession || !/^\/(?:sign-in|callback|magic-link)\//.test(path)) return;
      setCookie(PAGE_KEY, pageKeyOf(newSession.session.id), {
        path: '/',
        sameSite: 'lax',
        secure: url.startsWith('https:'),
        maxAge: SESSION_SECONDS,
      });
    },
  );

  const auth = betterAuth({
    baseURL: url,
    trustedOrigins: [url.replace('//127.0.0.1:', '//localhost:')],
    secret,
    database: prismaAdapter(db, { provider: 'sqlite' }),
    telemetry: { enabled: false },
    logger: { level: 'error' },
    session: { expiresIn: SESSION_SECONDS },
    emailAndPassword: {
      enabled: true,
      disableSignUp: true,
      minPasswordLength: PASSWORD_LENGTH.min,
      maxPasswordLength: PASSWORD_LENGTH.max,
    },
    account: { encryptOAuthTokens: true },
    rateLimit: { enabled: true, customRules: { '/sign-in/*': TRIES, '/magic-link/verify': TRIES } },
    onAPIError: { errorURL: '/sign-in' },
    hooks: { after: handOverPageKey },
    // better-auth takes a link for proof of the address, and so deletes the password and sign-ins
    // that came before the proof. Ours are handed over and not mailed, so they prove nothing.
    databaseHooks: {
      session: { create: { after: recordSignIn }, delete: { before: unlessByLink } },
      account: { delete: { before: unlessByLink } },
      user: { update: { before: staysUnverified } },
    },
    advanced: {
      cookiePrefix: 'harness',
      disableOriginCheck: false,
      ipAddress: { ipAddressHeaders: [CLIENT_HEADER], trustedProxies: proxies },
    },
    plugins: [
      magicLink({
        disableSignUp: true,
        expiresIn: DAY_SECONDS,
        storeToken: 'hashed',
        sendMagicLink: (link) => void links.set(link.metadata?.key, link.url),
      }),
      genericOAuth({ config: oidcProviders(network) }),
    ],
  });
  const handler = toNodeHandler(auth);

  /**
   * Tries are counted for each client: the last address in the chain that is not a proxy of ours.
   */
  async function handle(request: IncomingMessage, response: ServerResponse): Promise<void> {
    const forwarded = proxies.length > 0 ? request.headers['x-forwarded-for'] : undefined;
    request.headers[CLIENT_HEADER] = [forwarded, request.socket.remoteAddress]
      .filter(Boolean)
      .join(', ');
    await handler(request, response);
    if (request.url?.startsWith('/api/auth/sign-out')) signals.send('access');
  }

  /** A link that signs a user in, once. */
  async function signInLink(email: string, next = '/'): Promise<string> {
    const key = crypto.randomUUID();
    await auth.api.signInMagicLink({
      body: { email, callbackURL: next, errorCallbackURL: '/sign-in', metadata: { key } },
      headers: new Headers(),
    });
    const link = links.get(key) ?? '';
    links.delete(key);
    return link;
  }
  return { auth, handle, pageKeyOf, signInLink, oidcLabel: network.oidc?.label };
}
export type Auth = ReturnType<typeof createAuth>;
