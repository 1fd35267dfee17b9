import { splitNul } from './git';
import type { Repository } from './repository';

export interface Entry {
  mode: string;
  id: string;
}

/** A file that differs between two commits. A rename is a removal and an addition. */
export interface FileChange {
  path: string;
  before?: Entry;
  after?: Entry;
}

export async function listChanges(
  repository: Repository,
  from: string,
  to: string,
): Promise<FileChange[]> {
  const fields = splitNul(
    await repository.git(['diff-tree', '-r', '-z', '--raw', '--no-renames', from, to]),
  );
  const entry = (mode = '', id = ''): Entry | undefined =>
    /^0+$/.test(mode) ? undefined : { mode, id };
  return Array.from({ length: fields.length / 2 }, (_, index) => {
    const [oldMode, newMode, oldId, newId] = (fields[2 * index] ?? '').slice(1).split(' ');
    return {
      path: fields[2 * index + 1] ?? '',
      before: entry(oldMode, oldId),
      after: entry(newMode, newId),
    };
  });
}

/** The old name of each file that was moved, by its new name. */
export async function listRenames(
  repository: Repository,
  from: string,
  to: string,
): Promise<Map<string, string>> {
  const fields = splitNul(
    await repository.git([
      'diff-tree',
      '-r',
      '-z',
      '--name-status',
      '--find-renames',
      '--diff-filter=R',
      from,
      to,
    ]),
  );
  return new Map(
    Array.from({ length: fields.length / 3 }, (_, index) => [
      fields[3 * index + 2] ?? '',
      fields[3 * index + 1] ?? '',
    ]),
  );
}

/** Every file of a commit, by its path. */
export async function listEntries(
  repository: Repository,
  commit: string,
): Promise<Map<string, Entry>> {
  const lines = splitNul(await repository.git(['ls-tree', '-r', '-z', commit]));
  return new Map(
    lines.map((line) => {
      const tab = line.indexOf('\t');
      const [mode = '', , id = ''] = line.slice(0, tab).split(' ');
      return [line.slice(tab + 1), { mode, id }];
    }),
  );
}
