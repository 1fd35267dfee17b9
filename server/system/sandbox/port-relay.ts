import { spawn } from 'node:child_process';
import { once } from 'node:events';
import net from 'node:net';
import { text } from 'node:stream/consumers';

/** A socket belongs to the network that it was made in, whichever process it is then handed to. */
const LISTEN_AND_HAND_OVER = `
const { once } = require('node:events');
(async () => {
  for (const port of process.argv.slice(1).map(Number)) {
    const server = require('node:net').createServer().listen(port, '127.0.0.1');
    await once(server, 'listening');
    await new Promise((sent) => process.send(port, server, sent));
  }
  process.exit();
})();`;

function relay(inner: net.Socket, port: number): void {
  const outer = net.connect({ port, host: '127.0.0.1', allowHalfOpen: true, noDelay: true });
  inner.allowHalfOpen = true;
  inner.setNoDelay();
  inner.on('error', () => outer.destroy()).pipe(outer);
  outer.on('error', () => inner.destroy()).pipe(inner);
  inner.on('close', () => outer.destroySoon());
}

/**
 * Makes these ports of another network's loopback lead to the host's, until the function that it
 * gives is called. Pasta can do this too, but Debian 12's stalls for good in a large transfer.
 */
export async function relayPorts(entrance: string[], ports: number[]): Promise<() => void> {
  const script = [process.execPath, '--eval', LISTEN_AND_HAND_OVER, ...ports.map(String)];
  const child = spawn('nsenter', [...entrance, ...script], {
    cwd: '/',
    env: { PATH: `${process.env.PATH}:/usr/sbin:/sbin` } as unknown as NodeJS.ProcessEnv,
    stdio: ['ignore', 'ignore', 'pipe', 'ipc'],
  });
  const servers: net.Server[] = [];
  const sockets = new Set<net.Socket>();
  child.on('message', (port: number, server: net.Server) => {
    servers.push(server);
    server.on('connection', (socket) => {
      sockets.add(socket.on('close', () => sockets.delete(socket)));
      relay(socket, port);
    });
  });
  const close = (): void => {
    for (const server of servers) server.close();
    for (const socket of sockets) socket.destroy();
  };
  const [complaint] = await Promise.all([child.stderr && text(child.stderr), once(child, 'close')]);
  if (servers.length === ports.length) return close;
  close();
  throw new Error(`The ports ${ports.join(', ')} could not be forwarded: ${complaint}`);
}
