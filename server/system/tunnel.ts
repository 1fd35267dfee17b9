import { Duplex } from 'node:stream';
import type { Frame } from '../model/protocol/tunnel';
import { Signals } from './signals';

/** A reader that is this far behind is cut off, since waiting for it would stall the others. */
const MOST_UNREAD_BYTES = 64 * 2 ** 20;

/** Shared by all tunnels, so that one which replaces another never repeats an id. */
let lastOpened = 0;

/**
 * One end of many connections that travel as frames. Its owner carries them: `take` gives what is
 * to go to the other end, and `give` takes what came from there.
 */
export class Tunnel {
  private readonly connections = new Map<number, Duplex>();
  private readonly outbox: { frame: Frame; onTaken?: () => void }[] = [];
  private readonly signals = new Signals<'written'>();
  private lastAccepted = 0;

  /** Only the end with `accept` takes new connections, and only the other opens them. */
  constructor(private readonly accept?: (connection: Duplex) => void) {}

  private post(frame: Frame, onTaken?: () => void): void {
    this.outbox.push({ frame, onTaken });
    this.signals.send('written');
  }

  private add(id: number): Duplex {
    const post = (chunks: { chunk: Buffer }[], done: () => void): void => {
      const data = Buffer.concat(chunks.map(({ chunk }) => chunk)).toString('base64');
      this.post({ connection: id, data }, done);
    };
    const connection = new Duplex({
      writableHighWaterMark: 2 ** 20,
      read: () => undefined,
      writev: post,
      // Neither HTTP nor a WebSocket needs a connection that is half open.
      allowHalfOpen: false,
      final: (done) => {
        done();
        this.close(id);
      },
    });
    this.connections.set(id, connection);
    return connection.on('error', () => undefined).on('close', () => this.close(id));
  }

  private close(id: number): void {
    const connection = this.connections.get(id);
    if (!connection) return;
    this.connections.delete(id);
    connection.push(null);
    this.post({ connection: id });
  }

  open(): Duplex {
    const id = ++lastOpened;
    this.post({ connection: id, data: '' });
    return this.add(id);
  }

  /** Waits until there is something to send. Gives none once `abort` fires. */
  async take(abort: AbortSignal): Promise<Frame[]> {
    for await (const _ of this.signals.follow('written', abort)) {
      const taken = this.outbox.splice(0);
      for (const { onTaken } of taken) onTaken?.();
      if (taken.length > 0) return taken.map(({ frame }) => frame);
    }
    return [];
  }

  give(frames: Frame[]): void {
    for (const { connection: id, data } of frames) {
      if (this.accept && id > this.lastAccepted) {
        this.lastAccepted = id;
        this.accept(this.add(id));
      }
      const connection = this.connections.get(id);
      if (data === undefined) this.close(id);
      else if (connection && connection.readableLength > MOST_UNREAD_BYTES) connection.destroy();
      else if (data) connection?.push(Buffer.from(data, 'base64'));
    }
  }

  /** Cuts every connection, as when frames may have been lost. */
  reset(): void {
    for (const connection of this.connections.values()) connection.destroy();
  }
}

/** Passes bytes both ways, until either side is gone. */
export function splice(one: Duplex, other: Duplex): void {
  for (const [from, to] of [
    [one, other],
    [other, one],
  ] as const) {
    from.on('error', () => to.destroy());
    from.on('close', () => to.end(() => to.destroy()));
    from.pipe(to);
  }
}
