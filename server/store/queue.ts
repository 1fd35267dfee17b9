import { LEASE_MS } from '../model/protocol/job';

/**
 * An attempt's place in a queue. A lane holds attempts that need the same kind of slot and the same
 * labels.
 */
export interface Ticket {
  id: string;
  lane: string;
}

/**
 * Hands attempts to runners, and notices lost ones. It holds only ids: the attempts table is the
 * truth, and refills it.
 */
export interface Queue {
  /** Whether the ticket has been added since this server started. */
  knows(id: string): boolean;
  /** The lowest priority goes first. Adding a ticket twice changes nothing. */
  add(ticket: Ticket, priority: number): Promise<void>;
  /** Locks the lane's next ticket for one lease. */
  take(lane: string): Promise<string | undefined>;
  renew(id: string): Promise<void>;
  /** Never fails: a ticket that stays is dropped when it next comes up. */
  drop(id: string): Promise<void>;
  /** Those of the held tickets whose lock has run out. Other locks that ran out go back in line. */
  sweep<T extends Ticket>(held: T[], options: { grace: boolean }): Promise<T[]>;
  close(): Promise<void>;
}

/** The queue beside the embedded database. */
export class MemoryQueue implements Queue {
  private readonly tickets = new Map<string, Ticket & { priority: number; lockedUntil?: number }>();

  constructor(private readonly leaseMs = LEASE_MS) {}

  knows(id: string): boolean {
    return this.tickets.has(id);
  }

  async add({ id, lane }: Ticket, priority: number): Promise<void> {
    if (!this.knows(id)) this.tickets.set(id, { id, lane, priority });
  }

  async take(lane: string): Promise<string | undefined> {
    const [next] = [...this.tickets.values()]
      .filter((ticket) => ticket.lane === lane && !ticket.lockedUntil)
      .sort((a, b) => a.priority - b.priority);
    if (next) await this.renew(next.id);
    return next?.id;
  }

  async renew(id: string): Promise<void> {
    const ticket = this.tickets.get(id);
    if (ticket) ticket.lockedUntil = Date.now() + this.leaseMs;
  }

  async drop(id: string): Promise<void> {
    this.tickets.delete(id);
  }

  async sweep<T extends Ticket>(held: T[], { grace }: { grace: boolean }): Promise<T[]> {
    for (const { id, lane } of grace ? held : []) {
      this.tickets.set(id, { id, lane, priority: 0, lockedUntil: Date.now() + this.leaseMs });
    }
    for (const ticket of this.tickets.values()) {
      if ((ticket.lockedUntil ?? Infinity) < Date.now()) ticket.lockedUntil = undefined;
    }
    return held.filter(({ id }) => !this.tickets.get(id)?.lockedUntil);
  }

  async close(): Promise<void> {
    this.tickets.clear();
  }
}
