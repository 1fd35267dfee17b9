import { Mutex } from 'async-mutex';

const locks = new Map<string, Mutex>();

/** One at a time for each key, in this process. */
export async function oneAtATime<T>(
  key: string,
  work: () => Promise<T>,
  onWait?: () => void,
): Promise<T> {
  const lock = locks.getOrInsertComputed(key, () => new Mutex());
  if (lock.isLocked()) onWait?.();
  try {
    return await lock.runExclusive(work);
  } finally {
    if (!lock.isLocked()) locks.delete(key);
  }
}
