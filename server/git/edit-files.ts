import path from 'node:path';
import { applyEdits, modify } from 'jsonc-parser';
import type { FileEdit } from '../model/definitions/file-edit';
import { removeAll } from '../system/files';
import { newId } from '../system/tokens';
import type { Entry } from './changes';
import type { Repository } from './repository';

/** Everything else in the file stays as it was written. */
export function edited(text: string, edit: FileEdit): string {
  if ('append' in edit) return text ? `${text}\n${edit.append}` : edit.append;
  // A byte order mark would be taken for a syntax error; a space keeps the offsets.
  return applyEdits(text, modify(text.replace(/^\uFEFF/, ' '), edit.at, edit.set, {}));
}

/** What a file is to become: an existing entry, new text, or nothing. */
export type Replacement = { path: string; to: Entry | string | undefined };

/**
 * A tree with some files replaced, made without a checkout. A file that gets new text stays
 * executable if it was.
 */
export async function replaceFiles(
  repository: Repository,
  tree: string,
  replacements: Replacement[],
): Promise<string> {
  const lines = await Promise.all(
    replacements.map(async ({ path: file, to }) => {
      if (typeof to !== 'string') {
        return `${to?.mode ?? 0} ${to?.id ?? '0'.repeat(tree.length)}\t${file}\0`;
      }
      const [old, id] = await Promise.all([
        repository.git(['--literal-pathspecs', 'ls-tree', tree, '--', file]),
        repository.git(['hash-object', '-w', '--stdin'], { input: to }),
      ]);
      return `${old.startsWith('100755') ? '100755' : '100644'} ${id}\t${file}\0`;
    }),
  );
  const env = { GIT_INDEX_FILE: path.join(repository.gitDir, `index-${newId()}`) };
  try {
    await repository.git(['read-tree', tree], { env });
    await repository.git(['update-index', '-z', '--index-info'], { env, input: lines.join('') });
    return await repository.git(['write-tree'], { env });
  } finally {
    await removeAll(env.GIT_INDEX_FILE);
  }
}

export async function editTree(
  repository: Repository,
  tree: string,
  edits: FileEdit[],
): Promise<string> {
  const texts = new Map<string, string>();
  for (const edit of edits) {
    texts.set(
      edit.file,
      edited(texts.get(edit.file) ?? (await repository.readFile(tree, edit.file)) ?? '', edit),
    );
  }
  return replaceFiles(
    repository,
    tree,
    [...texts].map(([file, text]) => ({ path: file, to: `${text}\n` })),
  );
}
