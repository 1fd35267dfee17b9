import dns from 'node:dns/promises';
import os from 'node:os';
import { withScheme } from '../../system/outbound';
import type { Endpoint } from '../../system/sandbox/closed-addresses';
import { packageSettings } from '../../system/sandbox/package-managers';
import { inheritedEnvironment } from './environment';

const URLS = /\b(?:https?|socks\w*):\/\/[^\s"'<>,|]+/gi;
/** Maven gives a proxy's address in two elements. */
const MAVEN_PROXY = /<host>([\w.-]+)<\/host>\s*<port>(\d+)<\/port>/g;

/** Each name is looked up once, so that a slow name server does not delay every child. */
const addresses = new Map<string, Promise<string | undefined>>();

async function endpointOf({ hostname, port, protocol }: URL): Promise<Endpoint[]> {
  const lookUp = () =>
    dns.lookup(hostname, 4).then(
      ({ address }) => address,
      () => undefined,
    );
  if (!addresses.has(hostname)) addresses.set(hostname, lookUp());
  const address = await addresses.get(hostname);
  const usualPort = { 'http:': 80, 'https:': 443 }[protocol] ?? 1080;
  return address ? [{ address, port: Number(port || usualPort) }] : [];
}

/** Proxies and mirrors, as the runner's own settings name them. No repository has a say. */
export async function toolchainEndpoints(): Promise<Endpoint[]> {
  const variables = Object.entries(inheritedEnvironment()).map(([name, value]) =>
    /^(?:https?|all)_proxy$/i.test(name) ? withScheme(value) : value,
  );
  const files = (await packageSettings(os.homedir())).map(([, text]) =>
    text.replace(/xmlns[^>]*>/g, '').replace(MAVEN_PROXY, ' http://$1:$2 '),
  );
  const named = [...variables, ...files].flatMap((text) => text.match(URLS) ?? []);
  const urls = named.flatMap((url) => URL.parse(url) ?? []);
  return (await Promise.all(urls.map(endpointOf))).flat();
}
