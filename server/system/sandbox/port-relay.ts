import { spawn } from 'node:child_process';
import { once } from 'node:events';
import net from 'node:net';
import { text } from 'node:stream/consumers';
import { errorText } from '../../text/message';

/** A socket belongs to the network that it was made in, whichever process it is then handed to. */
const LISTEN_AND_HAND_OVER = `
const { once } = require('node:events');
process.once('message', async (ports) => {
  for (const port of ports) {
    const server = require('node:net').createServer().listen(port, '127.0.0.1');
    await once(server, 'listening');
    await new Promise((sent) => process.send(port, server, sent));
  }
  process.exit();
});`;

function relay(inner: net.Socket, port: number): void {
  const outer = net.connect({ port, host: '127.0.0.1', allowHalfOpen: true, noDelay: true });
  inner.allowHalfOpen = true;
  inner.setNoDelay();
  inner.on('error', () => outer.destroy()).pipe(outer);
  outer.on('error', () => inner.destroy()).pipe(inner);
  inner.on('close', () => outer.destroySoon());
}

export interface PortRelay {
  /** Call it once, when the network's loopback is up. */
  forward(ports: number[]): Promise<void>;
  close(): void;
}

/**
 * Makes ports of another network's loopback lead to the host's. Pasta can do this too, but
 * Debian 12's stalls for good in a large transfer. The ports are named later, so that Node can
 * load meanwhile.
 */
export function startPortRelay(entrance: string[]): PortRelay {
  const child = spawn('nsenter', [...entrance, process.execPath, '--eval', LISTEN_AND_HAND_OVER], {
    cwd: '/',
    env: { PATH: `${process.env.PATH}:/usr/sbin:/sbin` } as unknown as NodeJS.ProcessEnv,
    stdio: ['ignore', 'ignore', 'pipe', 'ipc'],
  });
  const complaint = Promise.all([child.stderr && text(child.stderr), once(child, 'close')]).then(
    ([printed]) => printed,
    errorText,
  );
  const servers: net.Server[] = [];
  const sockets = new Set<net.Socket>();
  child.on('message', (port: number, server: net.Server) => {
    servers.push(server);
    server.on('connection', (socket) => {
      sockets.add(socket.on('close', () => sockets.delete(socket)));
      relay(socket, port);
    });
  });
  return {
    async forward(ports) {
      // A helper that has died shows in the count of servers.
      child.send(ports, () => undefined);
      const cause = await complaint;
      if (servers.length === ports.length) return;
      this.close();
      throw new Error(`The ports ${ports.join(', ')} could not be forwarded: ${cause}`);
    },
    close() {
      child.kill();
      for (const server of servers) server.close();
      for (const socket of sockets) socket.destroy();
    },
  };
}
