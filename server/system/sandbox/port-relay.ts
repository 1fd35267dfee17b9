import { type ChildProcess, spawn } from 'node:child_process';
import { once } from 'node:events';
import net from 'node:net';
import { text } from 'node:stream/consumers';
import { errorText } from '../../text/message';
import { toolEnvironment } from './tool-environment';

/** A socket belongs to the network that it was made in, whichever process it is then handed to. */
const LISTEN_AND_HAND_OVER = `
process.on('message', (port) => {
  const server = require('node:net').createServer().listen(port, '127.0.0.1');
  server.on('listening', () => process.send(port, server, () => server.close()));
});`;

function relay(inner: net.Socket, port: number): void {
  const outer = net.connect({ port, host: '127.0.0.1', allowHalfOpen: true, noDelay: true });
  inner.allowHalfOpen = true;
  inner.setNoDelay();
  inner.on('error', () => outer.destroy()).pipe(outer);
  outer.on('error', () => inner.destroy()).pipe(inner);
  inner.on('close', () => outer.destroySoon());
}

/**
 * Makes ports of another network's loopback lead to the host's. Pasta can do this too, but
 * Debian 12's stalls for good in a large transfer.
 */
export class PortRelay {
  private readonly helper: ChildProcess;
  /** Gives what the helper printed, once it has ended. */
  private readonly complaint: Promise<string>;
  private readonly servers = new Map<number, net.Server>();
  private readonly sockets = new Set<net.Socket>();
  private onServer: (server?: net.Server) => void = () => undefined;
  private hasEnded = false;

  constructor(entrance: string[]) {
    const script = [process.execPath, '--eval', LISTEN_AND_HAND_OVER];
    const helper = spawn('nsenter', [...entrance, ...script], {
      cwd: '/',
      env: toolEnvironment(),
      stdio: ['ignore', 'ignore', 'pipe', 'ipc'],
    });
    this.helper = helper.on('message', (_, server: net.Server) => this.onServer(server));
    this.complaint = Promise.all([helper.stderr && text(helper.stderr), once(helper, 'close')])
      .then(([printed]) => printed ?? '', errorText)
      .finally(() => {
        this.hasEnded = true;
        this.onServer();
      });
  }

  get isAlive(): boolean {
    return !this.hasEnded;
  }

  forwards(port: number): boolean {
    return this.servers.has(port);
  }

  /** One call at a time, and only once the network's loopback is up. */
  async forward(port: number): Promise<void> {
    const server = this.hasEnded ? undefined : await this.listenInside(port);
    if (!server) throw new Error(`Port ${port} could not be forwarded: ${await this.complaint}`);
    this.servers.set(port, server);
    server.on('connection', (socket) => {
      this.sockets.add(socket.on('close', () => this.sockets.delete(socket)));
      relay(socket, port);
    });
  }

  private listenInside(port: number): Promise<net.Server | undefined> {
    return new Promise((resolve) => {
      this.onServer = resolve;
      // A helper that has died is noticed by its end.
      this.helper.send(port, () => undefined);
    });
  }

  closePorts(): void {
    for (const server of this.servers.values()) server.close();
    this.servers.clear();
    for (const socket of this.sockets) socket.destroy();
  }

  close(): void {
    this.closePorts();
    this.helper.kill();
  }
}
