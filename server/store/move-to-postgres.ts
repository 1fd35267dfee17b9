import { say } from '../text/message';
import { Refusal } from '../text/refusal';
import { migrate } from './migrate';
import { connectToPostgres } from './postgres';
import { replaceFromFile } from './postgres-copies';
import { inTransaction } from './postgres-pool';

/**
 * Copies every table, in one transaction, and gives the number of rows. The embedded database is
 * left as it is.
 */
export async function moveToPostgres(
  file: string,
  connectionString: string,
  backups: string,
): Promise<number> {
  migrate(file);
  const pool = await connectToPostgres(connectionString, backups);
  try {
    // Every installation has an owner.
    if ((await pool.query('SELECT 1 FROM "User" LIMIT 1')).rowCount) {
      throw new Refusal(
        say(
          'The database in HARNESS_DATABASE_URL already holds an installation. Name an empty one.',
          'HARNESS_DATABASE_URL 指定的数据库中已有数据，请换一个空数据库。',
        ),
      );
    }
    return await inTransaction(pool, (target) => replaceFromFile(target, file));
  } finally {
    await pool.end();
  }
}
