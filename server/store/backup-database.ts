import { randomBytes } from 'node:crypto';
import type { Database } from './database';

/** A copy is always a file of the embedded database, whichever kind the server uses. */
export interface DatabaseCopies {
  /** One consistent copy, while others go on writing. */
  copyTo(file: string): Promise<unknown>;
  /** Replaces every row by those of a file with the same migrations, in one transaction. */
  replaceFrom(file: string): Promise<unknown>;
}

export const embeddedCopies = (db: Database): DatabaseCopies => ({
  copyTo: (file) => db.$executeRaw`VACUUM INTO ${file}`,
  replaceFrom: (file) => replaceRows(db, file),
});

async function replaceRows(db: Database, file: string): Promise<void> {
  const restored = `restored_${randomBytes(4).toString('hex')}`;
  await db.$executeRawUnsafe(`ATTACH ? AS ${restored}`, file);
  try {
    await db.$transaction(async (tx) => {
      const tables = await tx.$queryRaw<
        { name: string }[]
      >`SELECT name FROM main.sqlite_master WHERE type = 'table' AND name NOT GLOB 'sqlite_*'`;
      await tx.$executeRaw`PRAGMA defer_foreign_keys=ON`;
      for (const { name } of tables) await tx.$executeRawUnsafe(`DELETE FROM main."${name}"`);
      // Without a WHERE, SQLite copies a table by a short cut that never settles the deferred keys
      // which refer to it.
      for (const { name } of tables) {
        await tx.$executeRawUnsafe(
          `INSERT INTO main."${name}" SELECT * FROM ${restored}."${name}" WHERE true`,
        );
      }
    });
  } finally {
    // A statement that failed keeps the file in use, and its own error says more.
    await db.$executeRawUnsafe(`DETACH ${restored}`).catch(() => undefined);
  }
}
