import path from 'node:path';
import type { Author } from '../model/protocol/job';
import { removeAll } from '../system/files';
import { newId } from '../system/tokens';
import type { Repository } from './repository';

/** Commits a folder's files, less those that its `.gitignore` names. The folder is only read. */
export async function snapshotFolder(
  repository: Repository,
  folder: string,
  author: Author,
): Promise<string> {
  const index = path.join(repository.gitDir, `index-${newId()}`);
  const options = { cwd: folder, env: { GIT_WORK_TREE: folder, GIT_INDEX_FILE: index } };
  try {
    await repository.git(
      ['add', '--all', '--', '.', ':(exclude,glob)**/node_modules/**', ':(exclude,glob)**/.env*'],
      options,
    );
    const commit = await repository.commit({
      tree: await repository.git(['write-tree'], options),
      parents: [],
      message: 'Snapshot',
      author,
      at: 0,
    });
    await repository.setRef(`refs/snapshots/${commit}`, commit);
    return commit;
  } finally {
    await removeAll(index);
  }
}
