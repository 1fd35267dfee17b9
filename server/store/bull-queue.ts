import { Queue as Bull, Worker, createPostgresBackend, runMigrations } from 'bullmq';
import type pg from 'pg';
import { openPool } from './postgres-pool';
import type { Queue, Ticket } from './queue';

/**
 * The server holds every lock on a runner's behalf. The attempt's own token says which runner that
 * is.
 */
const HOLDER = 'server';

/** BullMQ refuses an id that is all digits, as one of ours can be. */
const PREFIX = 'attempt-';
const jobIdOf = (id: string): string => PREFIX + id;

const CONNECTIONS = 4;

/**
 * Nothing here blocks on a queue, so a worker does without the connection on which it would listen.
 */
const withoutListener: typeof createPostgresBackend = (name, options) =>
  createPostgresBackend(name, options);

function openLane(name: string, connection: pg.Pool, leaseMs: number) {
  const queue = new Bull(
    name,
    { connection, defaultJobOptions: { removeOnComplete: true, removeOnFail: true } },
    createPostgresBackend,
  );
  const worker = new Worker(
    name,
    null,
    {
      connection,
      autorun: false,
      lockDuration: leaseMs,
      stalledInterval: 1000,
      maxStalledCount: 1000,
    },
    withoutListener,
  );
  // Whichever call meets a broken connection reports it.
  queue.on('error', () => undefined);
  worker.on('error', () => undefined);
  return { queue, worker, close: () => Promise.allSettled([queue.close(), worker.close(true)]) };
}
type Lane = ReturnType<typeof openLane>;

/**
 * BullMQ on PostgreSQL, with a queue for each lane: its priorities, its locks and its search for
 * stalled jobs.
 */
export class BullQueue implements Queue {
  private readonly lanes = new Map<string, Lane>();
  private readonly laneOf = new Map<string, string>();

  private constructor(
    private readonly pool: pg.Pool,
    private readonly leaseMs: number,
  ) {}

  /** All lanes share a few connections, however many labels there are. */
  static async open(connectionString: string, leaseMs: number): Promise<BullQueue> {
    const pool = openPool(
      connectionString,
      CONNECTIONS,
      'SET search_path = bullmq',
    ).setMaxListeners(0);
    const client = await pool.connect();
    await runMigrations(client).finally(() => client.release());
    return new BullQueue(pool, leaseMs);
  }

  /** A lane that could not connect never would, so it is opened afresh. */
  private async lane(name: string): Promise<Lane> {
    const lane = this.lanes.get(name) ?? openLane(name, this.pool, this.leaseMs);
    this.lanes.set(name, lane);
    await Promise.all([lane.queue.waitUntilReady(), lane.worker.waitUntilReady()]).catch(
      (error: unknown) => {
        if (this.lanes.get(name) === lane) this.lanes.delete(name);
        void lane.close();
        throw error;
      },
    );
    return lane;
  }

  knows(id: string): boolean {
    return this.laneOf.has(id);
  }

  async add({ id, lane }: Ticket, priority: number): Promise<void> {
    await (await this.lane(lane)).queue.add('attempt', {}, { jobId: jobIdOf(id), priority });
    this.laneOf.set(id, lane);
  }

  async take(lane: string): Promise<string | undefined> {
    const job = await (await this.lane(lane)).worker.getNextJob(HOLDER, { block: false });
    const id = job?.id?.slice(PREFIX.length);
    if (id) this.laneOf.set(id, lane);
    return id;
  }

  async renew(id: string): Promise<void> {
    const lane = this.laneOf.get(id);
    if (lane) {
      await (
        await this.lane(lane)
      ).worker
        .getBackend()
        .extendLock(jobIdOf(id), HOLDER, this.leaseMs);
    }
  }

  async drop(id: string): Promise<void> {
    const lane = this.laneOf.get(id);
    this.laneOf.delete(id);
    if (lane) await this.remove(lane, jobIdOf(id)).catch(() => undefined);
  }

  private async remove(lane: string, jobId: string): Promise<void> {
    const job = await (await this.lane(lane)).queue.getJob(jobId);
    await job?.moveToCompleted(null, HOLDER, false).catch(() => job.remove());
  }

  async sweep<T extends Ticket>(held: T[], { grace }: { grace: boolean }): Promise<T[]> {
    for (const { id, lane } of grace ? held : []) {
      this.laneOf.set(id, lane);
      await this.renew(id);
    }
    const locked = new Set<string>();
    for (const name of new Set([...this.lanes.keys(), ...held.map(({ lane }) => lane)])) {
      const { queue, worker } = await this.lane(name);
      await worker.getBackend().moveStalledJobsToWait();
      for (const jobId of await queue.getRanges(['active'], 0, -1)) locked.add(jobId);
    }
    return held.filter(({ id }) => !locked.has(jobIdOf(id)));
  }

  async close(): Promise<void> {
    await Promise.all([...this.lanes.values()].map((lane) => lane.close()));
    await this.pool.end();
  }
}
