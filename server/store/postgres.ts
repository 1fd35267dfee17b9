import fs from 'node:fs';
import path from 'node:path';
import pg from 'pg';
import { packageFile } from '../system/package-root';
import { errorText, say } from '../text/message';
import { Refusal } from '../text/refusal';
import type { DatabaseCopies } from './backup-database';
import type { Database } from './database';
import { PrismaClient } from './generated/postgresql/client';
import { fileForCopy } from './migrate';
import { PostgresAdapter } from './postgres-adapter';
import { copyToFile, replaceFromFile } from './postgres-copies';
import { inTransaction, openPool } from './postgres-pool';

const LOCK_NOT_AVAILABLE = '55P03';
const READERS = 10;

/** PostgreSQL notices a server that has vanished, and frees its lock, within half a minute. */
const WATCH_THE_HOLDER =
  'SET tcp_keepalives_idle = 15; SET tcp_keepalives_interval = 5; SET tcp_keepalives_count = 3';

/**
 * Each new connection takes the server's lock before anything else, so a server that has lost it
 * can write nothing.
 */
async function takeLock(client: pg.ClientBase): Promise<void> {
  await client
    .query("SET LOCAL lock_timeout = '3s'; SELECT pg_advisory_lock(hashtext('story-harness'))")
    .catch((error: pg.DatabaseError) => {
      if (error.code !== LOCK_NOT_AVAILABLE) throw error;
      throw new Refusal(
        say(
          'Another server is using the database in HARNESS_DATABASE_URL. There can be only one: add runners instead.',
          '另一个服务正在使用 HARNESS_DATABASE_URL 指定的数据库。服务只能有一个，请改为增加执行器。',
        ),
        'conflict',
      );
    });
}

/** Before it changes a database that has rows, it copies them to an embedded one in `backups`. */
async function migrate(pool: pg.Pool, backups: string): Promise<void> {
  const folder = packageFile('prisma/migrations/postgresql');
  const known = fs.readdirSync(folder).sort();
  await pool.query('CREATE TABLE IF NOT EXISTS "_Migration" ("name" TEXT PRIMARY KEY)');
  const applied = (await pool.query<{ name: string }>('SELECT "name" FROM "_Migration"')).rows.map(
    ({ name }) => name,
  );
  if (applied.some((name) => !known.includes(name))) {
    throw new Refusal(
      say(
        'The database was written by a newer Story Harness. Upgrade this one.',
        '数据库由更新版本的 Story Harness 写入，请先升级。',
      ),
    );
  }
  const pending = known.filter((each) => !applied.includes(each));
  if (applied.length > 0 && pending.length > 0) {
    await inTransaction(pool, (source) => copyToFile(source, fileForCopy(backups, pending)));
  }
  for (const name of pending) {
    // Statements that are sent together are one transaction.
    await pool.query(
      `${fs.readFileSync(path.join(folder, name), 'utf8')}; INSERT INTO "_Migration" VALUES (${pg.escapeLiteral(name)})`,
    );
  }
}

/**
 * The one connection that writes, so that transactions take turns exactly as they do on the
 * embedded database.
 */
export async function connectToPostgres(
  connectionString: string,
  backups: string,
): Promise<pg.Pool> {
  if (!/^postgres(?:ql)?:\/\//.test(connectionString)) {
    throw new Refusal(
      say(
        'HARNESS_DATABASE_URL must look like postgresql://user:password@host/database.',
        'HARNESS_DATABASE_URL 的格式应为 postgresql://user:password@host/database。',
      ),
    );
  }
  const pool = openPool(connectionString, 1, WATCH_THE_HOLDER, takeLock);
  await migrate(pool, backups).catch(async (error: unknown) => {
    await pool.end();
    if (error instanceof Refusal) throw error;
    const cause = errorText(error) || (error as pg.DatabaseError).code;
    throw new Refusal(
      say(
        `The database in HARNESS_DATABASE_URL cannot be used: ${cause}`,
        `无法使用 HARNESS_DATABASE_URL 指定的数据库：${cause}`,
      ),
    );
  });
  return pool;
}

export async function openPostgres(
  connectionString: string,
  backups: string,
): Promise<{ db: Database; copies: DatabaseCopies }> {
  const writer = await connectToPostgres(connectionString, backups);
  const readers = openPool(connectionString, READERS, 'SET default_transaction_read_only = on');
  const client = new PrismaClient({
    adapter: new PostgresAdapter(writer, readers),
    transactionOptions: { maxWait: 120_000, timeout: 120_000 },
  });
  return {
    // Both clients are generated from the same models.
    db: client as unknown as Database,
    copies: {
      copyTo: (file) =>
        inTransaction(
          readers,
          (source) => copyToFile(source, file),
          'ISOLATION LEVEL REPEATABLE READ',
        ),
      replaceFrom: (file) => inTransaction(writer, (target) => replaceFromFile(target, file)),
    },
  };
}
