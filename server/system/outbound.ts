const LOOPBACK = '127.0.0.1,localhost,[::1]';

/** For NO_PROXY: a company's proxy cannot reach this machine's loopback. */
export function bypassingLoopback(): string {
  const bypassed = process.env.no_proxy ?? process.env.NO_PROXY;
  return bypassed === '*' ? bypassed : [bypassed, LOOPBACK].filter(Boolean).join(',');
}

export const httpsProxy = (): string | undefined =>
  process.env.https_proxy || process.env.HTTPS_PROXY;

/**
 * Sends every `fetch` of this process through HTTPS_PROXY or HTTP_PROXY, which Node itself ignores.
 */
export async function honourProxyVariables(): Promise<void> {
  if (!httpsProxy() && !process.env.http_proxy && !process.env.HTTP_PROXY) return;
  const { setGlobalDispatcher } = await import('undici');
  setGlobalDispatcher(await proxyDispatcher());
}

/** Curl and git take a proxy's address without its scheme too. */
export const withScheme = (address: string): string =>
  address.includes('://') ? address : `http://${address}`;

export async function proxyDispatcher(
  timeouts: { headersTimeout?: number; bodyTimeout?: number } = {},
) {
  const { EnvHttpProxyAgent } = await import('undici');
  const [httpProxy, secureProxy] = [
    process.env.http_proxy || process.env.HTTP_PROXY,
    httpsProxy(),
  ].map((address) => address && withScheme(address));
  return new EnvHttpProxyAgent({
    httpProxy,
    httpsProxy: secureProxy,
    noProxy: bypassingLoopback(),
    ...timeouts,
  });
}

/** When a `retry-after` header, which holds seconds or a date, allows the next request. */
export function retryAfter(header: string | null | undefined, now: number): number | undefined {
  if (!header) return undefined;
  const at = /^\d+(?:\.\d+)?$/.test(header)
    ? now + Math.ceil(Number(header) * 1000)
    : Date.parse(header);
  return at > now ? at : undefined;
}
