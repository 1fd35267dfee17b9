import { hash } from 'node:crypto';
import { existsSync } from 'node:fs';
import fs from 'node:fs/promises';
import path from 'node:path';
import type { Repository } from '../../git/repository';
import { submodulesOf } from '../../git/submodules';
import { removeAll } from '../../system/files';
import { say } from '../../text/message';
import { Refusal } from '../../text/refusal';
import type { Workspace } from './workspace';

/**
 * Fills each submodule's folder with the files of its pinned commit. What `setup` built in there,
 * and git ignores, stays.
 */
export async function checkOutSubmodules(
  repository: Repository,
  workspace: Workspace,
  commit: string,
  root = workspace.tree,
): Promise<void> {
  if (!existsSync(path.join(root, '.gitmodules'))) return;
  for (const { folder, commit: pinned } of await submodulesOf(repository, commit)) {
    if (!(await repository.resolve(pinned))) {
      throw new Refusal(
        say(
          `The submodule ${folder} is at a commit that the base branch does not use. Move submodules yourself, on the base branch.`,
          `子模块 ${folder} 指向了基础分支未使用的提交。请自行在基础分支上更新子模块。`,
        ),
      );
    }
    const tree = path.join(root, folder);
    if (!(await fs.lstat(tree)).isDirectory()) await removeAll(tree);
    await removeAll(path.join(tree, '.git'));
    const index = path.join(workspace.folder, `index-${hash('sha1', tree)}`);
    await removeAll(`${index}.lock`);
    await repository.exportTo(tree, pinned, index);
    await repository.git(['clean', '-ffdq'], {
      cwd: tree,
      env: { GIT_WORK_TREE: tree, GIT_INDEX_FILE: index },
    });
    await checkOutSubmodules(repository, workspace, pinned, tree);
  }
}
