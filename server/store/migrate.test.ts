import fs from 'node:fs';
import os from 'node:os';
import path from 'node:path';
import Sqlite from 'libsql';
import { expect, onTestFinished, test } from 'vitest';
import { migrate } from './migrate';

const SHIPPED = path.join(import.meta.dirname, '../../prisma/migrations/sqlite');

/** Rebuilding a parent table is how SQLite changes a column, and how children get lost. */
const REBUILD = `CREATE TABLE "new_Run" ("id" TEXT PRIMARY KEY, "title" TEXT); INSERT INTO "new_Run" SELECT "id", "title" FROM "Run"; DROP TABLE "Run"; ALTER TABLE "new_Run" RENAME TO "Run";`;

/**
 * Puts a row in each empty table, and counts the rows of all. Every text is the same, so each
 * reference finds its row.
 */
function rowCounts(file, { fill = false } = {}) {
  const database = new Sqlite(file);
  database.exec('PRAGMA foreign_keys=OFF');
  const tables = database
    .prepare(
      `SELECT name FROM sqlite_master WHERE type = 'table' AND name NOT GLOB 'sqlite_*' AND name != '_Migration'`,
    )
    .all();
  const counts = tables.map(({ name }) => {
    const values = database
      .prepare(`PRAGMA table_info("${name}")`)
      .all()
      .map(() => `'1'`);
    if (fill) {
      database.exec(
        `INSERT INTO "${name}" SELECT ${values} WHERE NOT EXISTS (SELECT 1 FROM "${name}")`,
      );
    }
    return [name, database.prepare(`SELECT count(*) AS count FROM "${name}"`).get().count];
  });
  database.close();
  return Object.fromEntries(counts);
}

test('each migration backs up first and keeps the rows of every table; a failed one changes nothing; an older program refuses the result', () => {
  const root = fs.mkdtempSync(path.join(os.tmpdir(), 'harness-test-'));
  onTestFinished(() => fs.rmSync(root, { recursive: true }));
  const [file, folder, backups] = ['harness.db', 'migrations', 'backups'].map((name) =>
    path.join(root, name),
  );
  fs.mkdirSync(folder);
  const migrations = [
    ...fs
      .readdirSync(SHIPPED)
      .sort()
      .map((name) => [name, fs.readFileSync(path.join(SHIPPED, name), 'utf8')]),
    ['9998-rebuild.sql', REBUILD],
  ];

  let before = {};
  for (const [name, sql] of migrations) {
    fs.writeFileSync(path.join(folder, name), sql);
    migrate(file, { folder });
    expect(rowCounts(file)).toMatchObject(before);
    before = rowCounts(file, { fill: true });
  }
  expect(before).toMatchObject({ Run: 1, Attempt: 1, Node: 1, User: 1 });
  expect(
    rowCounts(
      path.join(
        backups,
        fs.readdirSync(backups).find((name) => name.includes('before-9998-rebuild')),
      ),
    ),
  ).toEqual(before);

  fs.writeFileSync(path.join(folder, '9999-broken.sql'), 'DELETE FROM "Node"; NOT SQL;');
  expect(() => migrate(file, { folder })).toThrow();
  expect(rowCounts(file)).toEqual(before);
  expect(() => migrate(file, { folder: SHIPPED })).toThrow('newer Story Harness');
});
