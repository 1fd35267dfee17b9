import { PrismaPg } from '@prisma/adapter-pg';
import type pg from 'pg';

type Adapter = Awaited<ReturnType<PrismaPg['connect']>>;
type Queries = Pick<Adapter, 'queryRaw' | 'executeRaw'>;
type Query = Parameters<Adapter['queryRaw']>[0];

/**
 * PostgreSQL refuses a NUL in text, and one in an agent's words would fail the same change for
 * ever. In JSON it is escaped, and stays.
 */
export const withoutNul = (value: unknown): unknown =>
  typeof value === 'string' ? value.replaceAll('\0', '\uFFFD') : value;

function cleaning<T extends Queries>(target: T): T {
  const queryRaw = target.queryRaw.bind(target);
  const executeRaw = target.executeRaw.bind(target);
  const clean = (query: Query): Query => ({ ...query, args: query.args.map(withoutNul) });
  return Object.assign(target, {
    queryRaw: (query: Query) => queryRaw(clean(query)),
    executeRaw: (query: Query) => executeRaw(clean(query)),
  });
}

/**
 * Writes and transactions take turns on one connection. A read outside a transaction goes to the
 * readers, so a slow one holds up nothing else.
 */
export class PostgresAdapter extends PrismaPg {
  constructor(
    writer: pg.Pool,
    private readonly readers: pg.Pool,
  ) {
    super(writer, { disposeExternalPool: true });
  }

  override async connect(): Promise<Adapter> {
    const writing = await super.connect();
    const reading = await new PrismaPg(this.readers, { disposeExternalPool: true }).connect();
    const queryRaw = writing.queryRaw.bind(writing);
    const startTransaction = writing.startTransaction.bind(writing);
    const dispose = writing.dispose.bind(writing);
    writing.queryRaw = (query) =>
      /^\s*SELECT\b/i.test(query.sql) ? reading.queryRaw(query) : queryRaw(query);
    writing.startTransaction = async (level) => cleaning(await startTransaction(level));
    writing.dispose = async () => void (await Promise.all([dispose(), reading.dispose()]));
    return cleaning(writing);
  }
}
