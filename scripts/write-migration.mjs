// Writes the SQL that takes the database from the schema at a commit (or from nothing) to today's
// schema.
// usage: npm run migration -- NAME [COMMIT]
import { execFileSync } from 'node:child_process';
import fs from 'node:fs';
import { createRequire } from 'node:module';
import path from 'node:path';
import { PrismaLibSql } from '@prisma/adapter-libsql';
import { bindMigrationAwareSqlAdapterFactory } from '@prisma/driver-adapter-utils';
import * as glue from '@prisma/schema-engine-wasm/schema_engine_bg';
import { forPostgres } from './postgres-schema.mjs';

const [name, commit] = process.argv.slice(2);
if (!name) throw new Error('usage: npm run migration -- NAME [COMMIT]');

const folder = path.dirname(createRequire(import.meta.url).resolve('@prisma/schema-engine-wasm'));
const wasm = new WebAssembly.Module(fs.readFileSync(path.join(folder, 'schema_engine_bg.wasm')));
const { exports } = new WebAssembly.Instance(wasm, { './schema_engine_bg.js': glue });
glue.__wbg_set_wasm(exports);
exports.__wbindgen_start?.();

const schema = (content) => ({
  tag: 'schemaDatamodel',
  files: [{ path: 'schema.prisma', content }],
});
const after = fs.readFileSync('prisma/schema.prisma', 'utf8');
const before =
  commit && execFileSync('git', ['show', `${commit}:prisma/schema.prisma`], { encoding: 'utf8' });

// Two schemas are compared with no database, so the engine's PostgreSQL connection need only say
// what it is.
const nothing = async () => ({ columnNames: [], columnTypes: [], rows: [] });
const postgres = {
  provider: 'postgres',
  adapterName: 'none',
  queryRaw: nothing,
  executeRaw: async () => 0,
  executeScript: nothing,
  startTransaction: nothing,
  dispose: nothing,
};
const DIALECTS = {
  sqlite: { convert: (text) => text, factory: new PrismaLibSql({ url: ':memory:' }) },
  postgresql: {
    convert: forPostgres,
    factory: {
      ...postgres,
      connect: async () => postgres,
      connectToShadowDb: async () => postgres,
    },
  },
};

for (const [dialect, { convert, factory }] of Object.entries(DIALECTS)) {
  const engine = await glue.SchemaEngine.new(
    { datamodels: [['schema.prisma', convert(after)]] },
    () => {},
    bindMigrationAwareSqlAdapterFactory(factory),
  );
  const from = before ? schema(convert(before)) : { tag: 'empty' };
  const { stdout } = await engine.diff({
    from,
    to: schema(convert(after)),
    script: true,
    exitCode: null,
    filters: { externalTables: [], externalEnums: [] },
  });
  fs.writeFileSync(`prisma/migrations/${dialect}/${name}.sql`, stdout);
}
