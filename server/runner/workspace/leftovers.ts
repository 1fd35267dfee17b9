import fs from 'node:fs';

/**
 * Every child inherits this variable, so that one which leaves its process group can still be
 * found.
 */
export const MARK = 'HARNESS_LAUNCH';

export function signalProcess(pid: number, signal: NodeJS.Signals): void {
  try {
    process.kill(pid, signal);
  } catch {
    // It has already gone.
  }
}

function environmentOf(pid: string): string {
  try {
    return fs.readFileSync(`/proc/${pid}/environ`, 'latin1');
  } catch {
    return '';
  }
}

/** Kills the processes whose mark starts with `prefix`. Only Linux can list them. */
export function killMarked(prefix: string): void {
  if (process.platform !== 'linux') return;
  const killed = new Set<string>();
  for (let before = -1; before < killed.size;) {
    before = killed.size;
    for (const pid of fs.readdirSync('/proc')) {
      if (
        killed.has(pid) ||
        !/^\d+$/.test(pid) ||
        !environmentOf(pid).includes(`${MARK}=${prefix}`)
      ) {
        continue;
      }
      signalProcess(Number(pid), 'SIGKILL');
      killed.add(pid);
    }
  }
}
