import { spawn } from 'node:child_process';
import { once } from 'node:events';
import net from 'node:net';
import { toolEnvironment } from './tool-environment';

/** A socket belongs to the network that it was made in, whichever process it is then handed to. */
const CONNECT_AND_HAND_OVER = `
process.on('message', (id) => {
  const socket = require('node:net').connect(Number(process.argv[1]), 'localhost');
  socket.on('connect', () => process.send(id, socket)).on('error', () => process.send(id));
});`;

export interface Dialer {
  /** Fails if nothing listens. */
  dial(): Promise<net.Socket>;
  close(): void;
}

async function dialHere(port: number): Promise<net.Socket> {
  const socket = net.connect(port, 'localhost');
  await once(socket, 'connect');
  return socket;
}

/** Connects to a port of the loopback that `entrance` leads to, or without it of the host's. */
export function dialerTo(port: number, entrance?: string[]): Dialer {
  if (!entrance) return { dial: () => dialHere(port), close: () => undefined };
  const script = [process.execPath, '--eval', CONNECT_AND_HAND_OVER, String(port)];
  const child = spawn('nsenter', [...entrance, ...script], {
    cwd: '/',
    env: toolEnvironment(),
    stdio: ['ignore', 'ignore', 'ignore', 'ipc'],
  });
  const waiting = new Map<number, PromiseWithResolvers<net.Socket>>();
  const refuse = (id: number): void => {
    waiting.get(id)?.reject(new Error(`Nothing answers on port ${port}.`));
    waiting.delete(id);
  };
  child.on('message', (id: number, socket?: net.Socket) => {
    if (!socket) return refuse(id);
    waiting.get(id)?.resolve(socket);
    waiting.delete(id);
  });
  for (const end of ['error', 'exit']) child.on(end, () => waiting.keys().forEach(refuse));
  let newest = 0;
  return {
    dial() {
      const id = ++newest;
      const answer = Promise.withResolvers<net.Socket>();
      waiting.set(id, answer);
      child.send(id, (error) => error && refuse(id));
      return answer.promise;
    },
    close: () => void child.kill(),
  };
}
