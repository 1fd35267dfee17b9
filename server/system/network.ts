import { z } from 'zod';
import { joinMessages, say } from '../text/message';
import { Refusal } from '../text/refusal';
import { describeIssues, worded } from '../text/schema-issues';

/** How the server is reached, and how people prove who they are. */
export interface Network {
  host: string;
  /** The address that people use, where it is not the one on loopback. */
  url?: string;
  /** Each open app gets a name under this address. */
  appsUrl?: string;
  /** Addresses whose `X-Forwarded-For` is believed. */
  proxies: string[];
  oidc?: { issuer: string; clientId: string; clientSecret: string; label: string };
}

const LOOPBACK = '127.0.0.1';
const webAddress = z.url({
  protocol: /^https?$/,
  abort: true,
  error: worded(
    'Give an address such as https://harness.example.com',
    '请填写形如 https://harness.example.com 的地址',
  ),
});

const origin = webAddress.refine(
  (text) => new URL(text).href === `${new URL(text).origin}/`,
  worded('Give only the scheme, host and port', '只能包含协议、主机和端口'),
);

const variablesSchema = z
  .object({
    HARNESS_HOST: z.enum([LOOPBACK, '0.0.0.0', '::']).default(LOOPBACK),
    HARNESS_URL: origin.optional(),
    HARNESS_APPS_URL: origin
      .refine(
        (text) => !/^[\d.]+$|^\[/.test(new URL(text).hostname),
        worded('Give a domain name, and not an IP address', '请填写域名，而不是 IP 地址'),
      )
      .optional(),
    HARNESS_PROXIES: z
      .string()
      .default('')
      .transform((text) => text.split(/[\s,]+/).filter(Boolean))
      .pipe(
        z.array(
          z.union(
            [z.ipv4(), z.ipv6(), z.cidrv4(), z.cidrv6()],
            worded('Give IP addresses or ranges', '请填写 IP 地址或网段'),
          ),
        ),
      ),
    HARNESS_OIDC_ISSUER: webAddress.optional(),
    HARNESS_OIDC_CLIENT_ID: z.string().default(''),
    HARNESS_OIDC_CLIENT_SECRET: z.string().default(''),
    HARNESS_OIDC_LABEL: z.string().default('SSO'),
  })
  .refine((set) => set.HARNESS_HOST === LOOPBACK || set.HARNESS_URL, {
    path: ['HARNESS_URL'],
    error: worded(
      'To listen beyond 127.0.0.1, name the address that people will use',
      '若要监听 127.0.0.1 以外的地址，请填写用户访问所用的地址',
    ),
  })
  .refine(
    (set) =>
      !set.HARNESS_OIDC_ISSUER || (set.HARNESS_OIDC_CLIENT_ID && set.HARNESS_OIDC_CLIENT_SECRET),
    {
      path: ['HARNESS_OIDC_ISSUER'],
      error: worded(
        'It needs HARNESS_OIDC_CLIENT_ID and HARNESS_OIDC_CLIENT_SECRET too',
        '还需要 HARNESS_OIDC_CLIENT_ID 和 HARNESS_OIDC_CLIENT_SECRET',
      ),
    },
  );

/** On one machine none need be named: browsers take every name under `localhost` to the loopback. */
export function appsUrlFor({ appsUrl }: Network, dashboard: string): string | undefined {
  const { hostname, protocol, port } = new URL(dashboard);
  const isOnLoopback = protocol === 'http:' && [LOOPBACK, 'localhost'].includes(hostname);
  return appsUrl ?? (isOnLoopback ? `http://localhost:${port}` : undefined);
}

export function readNetwork(env: Record<string, string | undefined>): Network {
  const { data: set, error } = variablesSchema.safeParse(
    Object.fromEntries(Object.entries(env).filter(([, value]) => value)),
  );
  if (!set) {
    throw new Refusal(
      joinMessages([
        describeIssues(error.issues),
        say('See docs/guides/deployment.md.', '详见 docs/guides/deployment.md。'),
      ]),
    );
  }
  const issuer = set.HARNESS_OIDC_ISSUER?.replace(/\/$/, '');
  return {
    host: set.HARNESS_HOST,
    url: set.HARNESS_URL && new URL(set.HARNESS_URL).origin,
    appsUrl: set.HARNESS_APPS_URL && new URL(set.HARNESS_APPS_URL).origin,
    proxies: set.HARNESS_PROXIES,
    oidc: issuer
      ? {
          issuer,
          clientId: set.HARNESS_OIDC_CLIENT_ID,
          clientSecret: set.HARNESS_OIDC_CLIENT_SECRET,
          label: set.HARNESS_OIDC_LABEL,
        }
      : undefined,
  };
}
