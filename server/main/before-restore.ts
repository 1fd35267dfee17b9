import fs from 'node:fs';
import { tell } from '../cli/terminal';
import { setDamageAside } from '../store/damage';
import { type Home, homeAt } from '../system/home';
import { tryLock } from '../system/process-lock';
import { say } from '../text/message';

/** A server does the restoring, and none can start on a damaged database. */
export function prepareToRestore(home: Home, backup: string): void {
  const isEmbedded = !process.env.HARNESS_DATABASE_URL && !fs.existsSync(home.postgresMark);
  const unlock = isEmbedded && fs.existsSync(home.root) && tryLock(home.serverLock);
  if (!unlock) return;
  try {
    const folder = setDamageAside(home, homeAt(backup));
    if (folder) {
      tell(say(`The damaged database is kept in ${folder}.`, `已损坏的数据库保存在 ${folder}。`));
    }
  } finally {
    unlock();
  }
}
