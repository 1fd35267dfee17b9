import { pathToFileURL } from 'node:url';
import v8 from 'node:v8';
import { type Prisma, PrismaClient } from './generated/client';
import { migrate } from './migrate';
import { SqliteAdapter } from './sqlite-adapter';

export type Database = PrismaClient;
export type Transaction = Prisma.TransactionClient;
export type {
  Artifact,
  Attempt,
  QueuedEvent,
  Notification,
  Project,
  Request,
} from './generated/client';

// Optimising Prisma's query compiler, which is WebAssembly, costs over 100 MB and gains nothing:
// its plans are cached.
v8.setFlagsFromString('--no-wasm-tier-up --no-wasm-dynamic-tiering');

/** Our own types are plain data, which Prisma's input type cannot see. */
export const json = (value: unknown): Prisma.InputJsonValue => value as Prisma.InputJsonValue;

export function openDatabase(file: string): Database {
  migrate(file);
  const adapter = new SqliteAdapter({ url: pathToFileURL(file).href });
  return new PrismaClient({ adapter, transactionOptions: { maxWait: 120_000, timeout: 120_000 } });
}

/** A value as it would be read back, to compare with one that was. */
export const asStored = (value: unknown): unknown => JSON.parse(JSON.stringify(value ?? null));
