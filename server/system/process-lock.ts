import Database from 'libsql';

/**
 * An exclusive lock that the kernel releases when the process ends, however it ends.
 * SQLite's is the portable way to get one. Returns its release, or nothing if another process holds
 * it.
 */
export function tryLock(file: string, waitMs = 0): (() => void) | undefined {
  const holder = new Database(file);
  try {
    holder.exec(`PRAGMA busy_timeout=${waitMs}; PRAGMA journal_mode=OFF; BEGIN EXCLUSIVE`);
    return () => void holder.close();
  } catch (error) {
    holder.close();
    if ((error as { code?: string }).code === 'SQLITE_BUSY') return undefined;
    throw error;
  }
}
