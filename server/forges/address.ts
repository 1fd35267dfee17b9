/** A repository on a forge. `server` is the address of the forge's pages, with no slash at its end. */
export interface Address {
  server: string;
  fullName: string;
  mayBeAlias?: boolean;
}

interface Servers {
  /** The host names that can only be this kind of forge. */
  hosts: RegExp;
  /** The owner's own server. It comes from their environment, never from a repository's files. */
  own?: string;
}

const SSH_URL =
  /^(?:(?:ssh|git):\/\/(?:[^@/]+@)?([^/:]+)(?::\d+)?\/|(?:[^@/]+@)?([^/:]+):(?!\/\/)\/?)(.+)$/;
const FULL_NAME = /^\/?((?:[\w.+-]+\/)+[\w.+-]+?)(?:\.git)?\/?$/;

function at(server: string, path: string): Address | undefined {
  const fullName = FULL_NAME.exec(path)?.[1];
  return fullName && !fullName.split('/').includes('..') ? { server, fullName } : undefined;
}

/** The repository that a git URL names, if it is on one of these servers. */
export function addressOf(location: string, { hosts, own = '' }: Servers): Address | undefined {
  const ownUrl = URL.parse(own);
  const ownFolder = ownUrl?.pathname.replace(/\/$/, '') ?? '';
  const ownServer = `${ownUrl?.origin}${ownFolder}`;
  const web = /^https?:/i.test(location) ? URL.parse(location) : null;
  if (web) {
    if (web.host === ownUrl?.host && web.pathname.startsWith(`${ownFolder}/`)) {
      return at(ownServer, web.pathname.slice(ownFolder.length));
    }
    return hosts.test(web.hostname) ? at(web.origin, web.pathname) : undefined;
  }
  const [, withScheme, short, path = ''] = SSH_URL.exec(location) ?? [];
  const host = (withScheme ?? short)?.toLowerCase();
  if (!host) return undefined;
  if (host === ownUrl?.hostname) return at(ownServer, path);
  const address = hosts.test(host) && at(`https://${host.replace(/^altssh\./, '')}`, path);
  return address ? { ...address, mayBeAlias: true } : undefined;
}
