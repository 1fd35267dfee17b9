import { spawn } from 'node:child_process';
import { once } from 'node:events';
import fs from 'node:fs/promises';
import { text } from 'node:stream/consumers';
import { isDeepStrictEqual } from 'node:util';
import { Mutex } from 'async-mutex';
import { readIfThere } from '../files';
import { type Endpoint, hostAddresses, isClosed, routingRules } from './closed-addresses';
import { PortRelay } from './port-relay';
import { toolEnvironment } from './tool-environment';

/** These are reserved for documentation, so they are no real machine's. */
const RESOLVER = '198.51.100.53';
const OTHER_ADDRESS = ['--address', '198.51.100.2', '--netmask', '24', '--gateway', '198.51.100.1'];
export const RESOLVER_FILE = '/etc/resolv.conf';

/**
 * Forwarded ports are opened without privileges, and may be as low as 80. A closed connection does
 * not linger, where it would keep its port from the network's next user.
 */
const HOLD_NAMESPACE = `for setting in ip_unprivileged_port_start tcp_max_tw_buckets; do
  echo 0 > "/proc/sys/net/ipv4/$setting"
done 2> /dev/null
echo "$1" | ip -batch - && echo && read -r _`;

/** Pasta detaches itself once it is ready, and some versions outlive their namespace. */
const HOLD_PASTA = `file=$(mktemp) || exit
trap : PIPE TERM HUP
pasta --pid "$file" "$@" && { pid=$(cat "$file"); echo; }
rm -f "$file"
[ -n "$pid" ] && { read -r _; kill "$pid"; }`;

interface Held {
  pid: number;
  release: () => void;
}

/**
 * Starts a script that prints a line when it is ready, and cleans up when its input ends. That also
 * happens if this process is killed.
 */
async function hold(command: string, args: string[]): Promise<Held> {
  const child = spawn(command, args, { cwd: '/', env: toolEnvironment(), detached: true });
  await once(child, 'spawn');
  const complaint = text(child.stderr);
  const isReady = await Promise.race([
    once(child.stdout, 'data').then(() => true),
    once(child, 'exit').then(() => false),
  ]);
  if (!isReady) throw new Error((await complaint).trim());
  return { pid: child.pid as number, release: () => void child.stdin.destroy() };
}

/** Pasta copies the host's way out. Without one it needs a stand-in, or it does not start. */
async function offlineOptions(): Promise<string[]> {
  const [v4 = '', v6 = ''] = await Promise.all(
    ['route', 'ipv6_route'].map((table) => readIfThere(`/proc/net/${table}`)),
  );
  const hasDefaultRoute = /^\S+\t0{8}\t/m.test(v4) || /^0{32} 00 .*(?<! lo)$/m.test(v6);
  return hasDefaultRoute ? [] : ['--interface', 'lo', '--mac-addr', '02:00:00:00:00:01'];
}

/** Where the host's name server is at a closed address, the settings that reach it through pasta. */
export function resolverSettings(hosts: string, own: string[] = []): string | undefined {
  const server = /^nameserver\s+(\S+).*$/gm;
  const isNeeded = [...hosts.matchAll(server)].some(([, address = '']) => isClosed(address, own));
  return isNeeded ? `nameserver ${RESOLVER}\n${hosts.replace(server, '')}` : undefined;
}

/** All that a network takes from the host when it is made. */
interface Layout {
  rules: string;
  resolver: string | undefined;
  /** Options for pasta, which by default gives the namespace the host's own address. */
  addressing: string[];
}

async function layoutFor(wanted: Endpoint[]): Promise<Layout> {
  const own = hostAddresses();
  const [settings = '', offline] = await Promise.all([
    readIfThere(RESOLVER_FILE),
    offlineOptions(),
  ]);
  const isAddressTaken = wanted.some(({ address }) => own.includes(address));
  return {
    rules: routingRules(own, wanted),
    resolver: resolverSettings(settings, own),
    addressing: offline.length > 0 || isAddressTaken ? [...offline, ...OTHER_ADDRESS] : [],
  };
}

/**
 * A Linux network namespace with a loopback of its own. It reaches other machines, over IPv4, and
 * of the host's loopback only the ports that are forwarded.
 */
export class PrivateNetwork {
  private pasta?: Held;
  private relay?: PortRelay;
  private readonly connecting = new Mutex();

  private constructor(
    private readonly holder: Held,
    private readonly layout: Layout,
  ) {}

  /** `wanted` stay open, even where their address is otherwise closed. */
  static async open(wanted: Endpoint[] = []): Promise<PrivateNetwork> {
    const layout = await layoutFor(wanted);
    const namespaces = ['--user', '--map-current-user', '--keep-caps', '--net'];
    const script = ['sh', '-c', HOLD_NAMESPACE, 'sh', layout.rules];
    return new PrivateNetwork(await hold('unshare', [...namespaces, ...script]), layout);
  }

  /** Replaces the host's `RESOLVER_FILE`, if present. */
  get resolver(): string | undefined {
    return this.layout.resolver;
  }

  /** Connects the network, if that is still to do, and forwards these ports too. */
  connect(ports: number[]): Promise<void> {
    return this.connecting.runExclusive(async () => {
      const relay = ports.length > 0 ? this.startRelay() : undefined;
      this.pasta ??= await this.startPasta();
      for (const port of ports) if (relay && !relay.forwards(port)) await relay.forward(port);
    });
  }

  /** Does the slow part of `connect`, for ports that are not known yet. */
  prepare(): Promise<void> {
    this.startRelay();
    return this.connect([]);
  }

  private startRelay(): PortRelay {
    return (this.relay ??= new PortRelay(this.entrance));
  }

  /** Takes back every forwarded port. */
  async closePorts(): Promise<void> {
    await this.connecting.waitForUnlock();
    this.relay?.closePorts();
  }

  /**
   * Whether another user could not tell it from a new one: it is connected as the host is now, and
   * has no socket left.
   */
  async isAsNew(wanted: Endpoint[]): Promise<boolean> {
    await this.connecting.waitForUnlock();
    const read = (table: string): Promise<string> =>
      fs.readFile(`/proc/${this.holder.pid}/net/${table}`, 'utf8').catch(() => '');
    const [layout, devices, ...tables] = await Promise.all([
      layoutFor(wanted),
      read('dev'),
      read('tcp'),
      read('tcp6'),
    ]);
    return (
      isDeepStrictEqual(layout, this.layout) &&
      devices.includes('eth0:') &&
      this.relay?.isAlive !== false &&
      !tables.some((table) => /^\s*\d+:/m.test(table))
    );
  }

  private startPasta(): Promise<Held> {
    const options = [
      ...['--quiet', '--ipv4-only', '--ns-ifname', 'eth0', '--config-net'],
      // Each of these would otherwise open the host's loopback.
      ...['--no-map-gw', '-t', 'none', '-u', 'none', '-U', 'none', '-T', 'none'],
      ...(process.getuid?.() === 0 ? ['--runas', '0'] : []),
      ...this.layout.addressing,
      ...(this.resolver ? ['--dns-forward', RESOLVER] : []),
    ];
    return hold('sh', ['-c', HOLD_PASTA, 'sh', ...options, `${this.holder.pid}`]);
  }

  /** The arguments with which `nsenter` runs a command in here. */
  get entrance(): string[] {
    return ['--target', String(this.holder.pid), '--user', '--net', '--preserve-credentials', '--'];
  }

  async close(): Promise<void> {
    await this.connecting.waitForUnlock();
    this.relay?.close();
    this.pasta?.release();
    this.holder.release();
  }
}
