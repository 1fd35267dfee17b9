import fs from 'node:fs';
import { words } from '../cli/terminal';
import { moveToPostgres } from '../store/move-to-postgres';
import { findHome } from '../system/home';
import { tryLock } from '../system/process-lock';
import { say } from '../text/message';
import { Refusal } from '../text/refusal';
import { markAsPostgres } from './stores';

export async function moveDatabase({ json }: { json?: boolean }): Promise<void> {
  const home = findHome();
  if (!fs.existsSync(home.database)) {
    throw new Refusal(say(`There is no database in ${home.root}.`, `${home.root} 中没有数据库。`));
  }
  if (fs.existsSync(home.postgresMark)) {
    throw new Refusal(
      say(
        `${home.root} already keeps its data in PostgreSQL. To change databases, use "harness backup" and "harness restore".`,
        `${home.root} 的数据已在 PostgreSQL 中。如需更换数据库，请使用“harness backup”和“harness restore”。`,
      ),
    );
  }
  const unlock = tryLock(home.serverLock);
  if (!unlock) {
    throw new Refusal(
      say(
        `Stop the server that is running on ${home.root} first.`,
        `请先停止正在使用 ${home.root} 的服务。`,
      ),
      'conflict',
    );
  }
  const rows = await moveToPostgres(
    home.database,
    process.env.HARNESS_DATABASE_URL ?? '',
    home.backups,
  );
  await markAsPostgres(home);
  unlock();
  const done = say(
    `${rows} rows are now in PostgreSQL. Keep HARNESS_DATABASE_URL set, and keep ${home.root}: it holds the logs, artifacts and repositories.`,
    `${rows} 行数据已迁入 PostgreSQL。请保持设置 HARNESS_DATABASE_URL，并保留 ${home.root}：日志、产物和仓库都在其中。`,
  );
  console.log(json ? JSON.stringify({ rows }) : words(done));
}
