import fs from 'node:fs';
import { LEASE_MS } from '../model/protocol/job';
import type { DatabaseCopies } from '../store/backup-database';
import { requireSoundDatabase } from '../store/damage';
import { type Database, openDatabase } from '../store/database';
import { MemoryQueue, type Queue } from '../store/queue';
import { writeDurably } from '../system/files';
import type { Home } from '../system/home';
import { say } from '../text/message';
import { Refusal } from '../text/refusal';

export const markAsPostgres = (home: Home): Promise<void> =>
  writeDurably(home.postgresMark, 'This folder belongs to the database in HARNESS_DATABASE_URL.\n');

/**
 * A forgotten variable must not bring back the rows from before a move, whose runs would be done
 * again.
 */
function requireOwnKind(home: Home, url: string | undefined): void {
  const isMarked = fs.existsSync(home.postgresMark);
  if (isMarked && !url) {
    throw new Refusal(
      say(
        `${home.root} keeps its data in PostgreSQL. Set HARNESS_DATABASE_URL.`,
        `${home.root} 的数据保存在 PostgreSQL 中。请设置 HARNESS_DATABASE_URL。`,
      ),
    );
  }
  if (!isMarked && url && fs.existsSync(home.database)) {
    throw new Refusal(
      say(
        `${home.root} has an embedded database, and HARNESS_DATABASE_URL is set. Run "harness move-database" first, or set HARNESS_HOME to a new folder.`,
        `${home.root} 中已有内置数据库，同时又设置了 HARNESS_DATABASE_URL。请先运行“harness move-database”，或将 HARNESS_HOME 设为新的文件夹。`,
      ),
    );
  }
}

/** The embedded database, or PostgreSQL with BullMQ, whose code is loaded only then. */
export async function openStores(
  home: Home,
  env: NodeJS.ProcessEnv,
): Promise<{ db: Database; queue: Queue; copies?: DatabaseCopies }> {
  const { HARNESS_DATABASE_URL: url, HARNESS_LEASE_SECONDS: lease } = env;
  const leaseMs = lease ? Math.round(Number(lease) * 1000) : LEASE_MS;
  if (!(leaseMs >= 10_000 && leaseMs <= 3_600_000)) {
    throw new Refusal(
      say(
        'HARNESS_LEASE_SECONDS must be from 10 to 3600.',
        'HARNESS_LEASE_SECONDS 须在 10 到 3600 之间。',
      ),
    );
  }
  requireOwnKind(home, url);
  if (!url) {
    requireSoundDatabase(home);
    return { db: openDatabase(home.database), queue: new MemoryQueue(leaseMs) };
  }
  const [{ openPostgres }, { BullQueue }] = await Promise.all([
    import('../store/postgres'),
    import('../store/bull-queue'),
  ]);
  const stores = {
    ...(await openPostgres(url, home.backups)),
    queue: await BullQueue.open(url, leaseMs),
  };
  await markAsPostgres(home);
  return stores;
}
