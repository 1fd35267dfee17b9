import fs from 'node:fs';
import path from 'node:path';
import Sqlite from 'libsql';
import type { Home } from '../system/home';
import { type Message, errorText, say, verbatim } from '../text/message';
import { Refusal } from '../text/refusal';
import { MANIFEST } from './backup-files';
import { migrate } from './migrate';

const EMPTY = say('it is empty or missing', '文件为空或不存在');

/** What is wrong with a database that should hold the harness's tables. */
function findDamage(file: string): Message | undefined {
  if (!fs.existsSync(file)) return EMPTY;
  const database = new Sqlite(file);
  try {
    database.exec('PRAGMA busy_timeout=5000');
    const [check] = database.prepare('PRAGMA quick_check(1)').pluck().all() as string[];
    if (check !== 'ok') return verbatim(check?.split('\n').at(-1) ?? '');
    const tables = database.prepare("SELECT name FROM sqlite_master WHERE name = 'Run'").all();
    return tables.length === 0 ? EMPTY : undefined;
  } catch (error) {
    if (!/^SQLITE_(?:CORRUPT|NOTADB)/.test((error as { code?: string }).code ?? '')) throw error;
    return verbatim(errorText(error));
  } finally {
    database.close();
  }
}

/** An empty database is only a new one while the folder holds no project's repository. */
function damageIn(home: Home): Message | undefined {
  const damage = findDamage(home.database);
  const isUsed = fs.existsSync(home.repositories) && fs.readdirSync(home.repositories).length > 0;
  return damage === EMPTY && !isUsed ? undefined : damage;
}

export function requireSoundDatabase(home: Home): void {
  const damage = damageIn(home);
  if (!damage) return;
  throw new Refusal(
    say(
      `The database ${home.database} is damaged: ${damage.en}. Go back to a backup with "harness restore FOLDER" (by default they are in ${home.backups}), or set HARNESS_HOME to a new folder.`,
      `数据库 ${home.database} 已损坏：${damage.zh}。请用“harness restore 文件夹”恢复备份（默认位于 ${home.backups}），或将 HARNESS_HOME 设为新的文件夹。`,
    ),
    'conflict',
  );
}

export function requireWholeBackup({ root, database }: Home): void {
  const hasManifest = fs.existsSync(path.join(root, MANIFEST));
  const damage = hasManifest && findDamage(database);
  if (hasManifest && !damage) return;
  const { en, zh } = damage
    ? say(`its database is damaged: ${damage.en}`, `其数据库已损坏：${damage.zh}`)
    : say(`it has no ${MANIFEST}`, `缺少 ${MANIFEST}`);
  throw new Refusal(
    say(`${root} is not a whole backup: ${en}.`, `${root} 不是完整的备份：${zh}。`),
  );
}

/**
 * Makes room for `backup`: a damaged database is moved into the folder that this gives, and an
 * empty one takes its place. No server may be running.
 */
export function setDamageAside(home: Home, backup: Home): string | undefined {
  if (!damageIn(home)) return undefined;
  requireWholeBackup(backup);
  const folder = path.join(home.backups, `${Date.now()}-damaged`);
  fs.mkdirSync(folder, { recursive: true, mode: 0o700 });
  for (const file of fs.globSync(`${path.basename(home.database)}*`, { cwd: home.root })) {
    fs.renameSync(path.join(home.root, file), path.join(folder, file));
  }
  migrate(home.database);
  return folder;
}
