import net from 'node:net';
import os from 'node:os';

export interface Endpoint {
  address: string;
  port: number;
}

/** Link-local addresses, where most clouds keep their metadata service; then Alibaba's and Azure's. */
const METADATA = ['169.254.0.0/16', '100.100.100.200/32', '168.63.129.16/32'];

/** A service that listens on every interface is at each of these too, such as Docker's bridge. */
export const hostAddresses = (): string[] =>
  Object.values(os.networkInterfaces())
    .flatMap((addresses = []) => addresses)
    .filter(({ family, internal }) => family === 'IPv4' && !internal)
    .map(({ address }) => address);

const closedRanges = (host: string[]): string[] => [
  ...METADATA,
  ...new Set(host.map((address) => `${address}/32`)),
];

export function isClosed(address: string, host: string[]): boolean {
  const closed = new net.BlockList();
  for (const range of ['127.0.0.0/8', ...closedRanges(host)]) {
    const [start = '', prefix] = range.split('/');
    closed.addSubnet(start, Number(prefix));
  }
  return closed.check(address);
}

/**
 * Commands for `ip -batch`. Rules come before routes, so a route to a metadata service that is
 * copied from the host is never used.
 */
export function routingRules(host: string[], wanted: Endpoint[]): string {
  const exceptions = wanted
    .filter(({ address }) => isClosed(address, host))
    .map(
      ({ address, port }) =>
        `rule add priority 1 to ${address} ipproto tcp dport ${port} lookup main`,
    );
  const closed = closedRanges(host).map((range) => `rule add priority 2 to ${range} prohibit`);
  return [...new Set(exceptions), ...closed].join('\n');
}
