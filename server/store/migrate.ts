import fs from 'node:fs';
import path from 'node:path';
import Sqlite from 'libsql';
import { packageFile } from '../system/package-root';
import { say } from '../text/message';
import { Refusal } from '../text/refusal';

/** Where the database is copied to before these migrations. */
export function fileForCopy(backups: string, [first = '']: string[]): string {
  fs.mkdirSync(backups, { recursive: true, mode: 0o700 });
  return path.join(backups, `${Date.now()}-before-${path.parse(first).name}.db`);
}

interface Migrations {
  folder?: string;
  /** By default, all that are in the folder. */
  names?: string[];
}

/**
 * Applies the migrations that the database has not had, each in one transaction, after copying it
 * to `backups` beside it.
 */
export function migrate(
  file: string,
  { folder = packageFile('prisma/migrations/sqlite'), names }: Migrations = {},
): void {
  const known = names ?? fs.readdirSync(folder).sort();
  const database = new Sqlite(file);
  try {
    // Inside a transaction this pragma does nothing, and rebuilding a table would delete its
    // children's rows.
    database.exec(
      'PRAGMA busy_timeout=5000; PRAGMA foreign_keys=OFF; CREATE TABLE IF NOT EXISTS "_Migration" ("name" TEXT PRIMARY KEY)',
    );
    const applied = (
      database.prepare('SELECT "name" FROM "_Migration"').all() as { name: string }[]
    ).map(({ name }) => name);
    if (applied.some((name) => !known.includes(name))) {
      throw new Refusal(
        say(
          `${file} was written by a newer Story Harness. Upgrade this one.`,
          `${file} 由更新版本的 Story Harness 写入，请先升级。`,
        ),
      );
    }
    const pending = known.filter((each) => !applied.includes(each));
    if (applied.length > 0 && pending.length > 0) {
      database
        .prepare('VACUUM INTO ?')
        .run(fileForCopy(path.join(path.dirname(file), 'backups'), pending));
    }
    for (const name of pending) {
      database.transaction(() => {
        database.exec(fs.readFileSync(path.join(folder, name), 'utf8'));
        database.prepare('INSERT INTO "_Migration" VALUES (?)').run(name);
      })();
    }
  } finally {
    database.close();
  }
}
