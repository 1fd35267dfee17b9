import path from 'node:path';
import { execa } from 'execa';

/** The bytes that a file or a folder takes on its disk. One that is not there takes none. */
export async function diskUsage(target: string): Promise<number> {
  const { stdout } = await execa('du', ['-sk', path.resolve(target)], { reject: false });
  return 1024 * (Number.parseInt(stdout) || 0);
}
