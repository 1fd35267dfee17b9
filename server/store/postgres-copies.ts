import Sqlite from 'libsql';
import pg from 'pg';
import { migrate } from './migrate';
import { withoutNul } from './postgres-adapter';

const quote = pg.escapeIdentifier;
const ROWS_AT_ONCE = 200;

interface Table {
  name: string;
  columns: { name: string; type: string; counts: boolean }[];
  parents: string[];
}

const TABLES = `
  SELECT relname AS name,
    (SELECT json_agg(json_build_object('name', attname, 'type', atttypid::regtype, 'counts', pg_get_serial_sequence(quote_ident(relname), attname) IS NOT NULL))
      FROM pg_attribute WHERE attrelid = own.oid AND attnum > 0 AND NOT attisdropped) AS columns,
    ARRAY(SELECT parent.relname::text FROM pg_constraint JOIN pg_class parent ON parent.oid = confrelid WHERE conrelid = own.oid AND confrelid <> own.oid) AS parents
  FROM pg_class own WHERE relkind = 'r' AND relnamespace = quote_ident(current_schema())::regnamespace AND relname = ANY($1) ORDER BY relname`;

/** The product's tables, as the file knows them, each after those that it refers to. */
async function tablesOf(client: pg.ClientBase, file: Sqlite.Database): Promise<Table[]> {
  const names = file
    .prepare("SELECT name FROM sqlite_master WHERE type = 'table' AND name <> '_Migration'")
    .raw()
    .all([])
    .flat();
  const { rows } = await client.query<Table>(TABLES, [names]);
  const withParents = (table: Table): Table[] => [
    ...rows.filter(({ name }) => table.parents.includes(name)).flatMap(withParents),
    table,
  ];
  return [...new Set(rows.flatMap(withParents))];
}

const namesOf = ({ columns }: Table): string => columns.map(({ name }) => quote(name)).join();

/** A column's value as Prisma keeps it in the embedded database. */
function asEmbedded({ name, type }: Table['columns'][number]): string {
  if (type === 'boolean') return `${quote(name)}::int`;
  if (type === 'json') return `${quote(name)}::text`;
  return type.startsWith('timestamp')
    ? `to_char(${quote(name)}, 'YYYY-MM-DD"T"HH24:MI:SS.MS"+00:00"')`
    : quote(name);
}

/** Writes every row into a new embedded database, so that a backup restores into either kind. */
export async function copyToFile(source: pg.ClientBase, file: string): Promise<void> {
  const applied = await source.query<{ name: string }>(
    'SELECT "name" FROM "_Migration" ORDER BY "name"',
  );
  migrate(file, { names: applied.rows.map(({ name }) => name) });
  const target = new Sqlite(file);
  try {
    target.exec('BEGIN');
    for (const table of await tablesOf(source, target)) {
      const insert = target.prepare(
        `INSERT INTO ${quote(table.name)} (${namesOf(table)}) VALUES (${table.columns.map(() => '?').join()})`,
      );
      await source.query(
        `DECLARE copying CURSOR FOR SELECT ${table.columns.map(asEmbedded).join()} FROM ${quote(table.name)}`,
      );
      const next = async (): Promise<unknown[][]> =>
        (await source.query({ text: `FETCH ${ROWS_AT_ONCE} FROM copying`, rowMode: 'array' })).rows;
      for (let rows = await next(); rows.length > 0; rows = await next()) {
        for (const row of rows) insert.run(row);
      }
      await source.query('CLOSE copying');
    }
    target.exec('COMMIT');
  } finally {
    target.close();
  }
}

async function fill(target: pg.ClientBase, source: Sqlite.Database, table: Table): Promise<number> {
  const { name, columns } = table;
  const page = source
    .prepare(
      `SELECT rowid, ${namesOf(table)} FROM ${quote(name)} WHERE rowid > ? ORDER BY rowid LIMIT ${ROWS_AT_ONCE}`,
    )
    .raw();
  const after = (rowid: unknown): unknown[][] => page.all([rowid]) as unknown[][];
  let count = 0;
  for (let rows = after(0); rows.length > 0; rows = after(rows.at(-1)?.[0])) {
    const places = rows.map(
      (_, row) => `(${columns.map((_, column) => `$${row * columns.length + column + 1}`).join()})`,
    );
    await target.query(
      `INSERT INTO ${quote(name)} (${namesOf(table)}) VALUES ${places.join()}`,
      rows.flatMap((row) => row.slice(1).map(withoutNul)),
    );
    count += rows.length;
  }
  // A counter never goes back: whoever follows events by their ids would miss some.
  for (const column of columns.filter(({ counts }) => counts)) {
    await target.query(
      `SELECT setval(counter, greatest(nextval(counter), (SELECT max(${quote(column.name)}) FROM ${quote(name)}))) FROM pg_get_serial_sequence($1, $2) counter`,
      [quote(name), column.name],
    );
  }
  return count;
}

/**
 * Replaces every row by those of an embedded database with the same migrations, and gives their
 * number.
 */
export async function replaceFromFile(target: pg.ClientBase, file: string): Promise<number> {
  const source = new Sqlite(file);
  try {
    const tables = await tablesOf(target, source);
    for (const { name } of tables.toReversed()) await target.query(`DELETE FROM ${quote(name)}`);
    let count = 0;
    for (const table of tables) count += await fill(target, source, table);
    return count;
  } finally {
    source.close();
  }
}
