import { hash } from 'node:crypto';
import { existsSync, lstatSync } from 'node:fs';
import fs from 'node:fs/promises';
import path from 'node:path';
import { splitNul } from '../../git/git';
import type { Repository } from '../../git/repository';
import { submodulesOf } from '../../git/submodules';
import { ifMissing, removeAll } from '../../system/files';
import { type Message, say } from '../../text/message';
import { Refusal } from '../../text/refusal';
import type { Workspace } from './workspace';

const indexOf = (workspace: Workspace, tree: string): string =>
  path.join(workspace.folder, `index-${hash('sha1', tree)}`);

const inSubmodule = (workspace: Workspace, tree: string) => ({
  cwd: tree,
  env: { GIT_WORK_TREE: tree, GIT_INDEX_FILE: indexOf(workspace, tree) },
});

/**
 * Fills each submodule's folder with the files of its pinned commit. What `setup` built in there,
 * and git ignores, stays. Gives the folders.
 */
export async function checkOutSubmodules(
  repository: Repository,
  workspace: Workspace,
  commit: string,
  root = workspace.tree,
): Promise<string[]> {
  const folders: string[] = [];
  if (!existsSync(path.join(root, '.gitmodules'))) return folders;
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
    const index = indexOf(workspace, tree);
    await removeAll(`${index}.lock`);
    await repository.exportTo(tree, pinned, index);
    await repository.git(['clean', '-ffdq'], inSubmodule(workspace, tree));
    folders.push(
      path.relative(workspace.tree, tree),
      ...(await checkOutSubmodules(repository, workspace, pinned, tree)),
    );
  }
  return folders;
}

/** The files in submodules that differ from their pinned commits, less those that are ignored. */
export async function editsInSubmodules(
  repository: Repository,
  workspace: Workspace,
): Promise<string[]> {
  const edits: string[] = [];
  for (const folder of workspace.submodules) {
    const tree = path.join(workspace.tree, folder);
    const expected = path.join(await fs.realpath(workspace.tree), folder);
    // A folder that is gone, or is a link now, shows as a change of the repository around it.
    if ((await fs.realpath(tree).catch(ifMissing)) !== expected) continue;
    if (!(await fs.stat(tree)).isDirectory()) continue;
    const list = async (...args: string[]): Promise<string[]> =>
      splitNul(await repository.git(args, inSubmodule(workspace, tree)));
    // What the project's tools leave in there, such as `__pycache__`, is ignored by its own rules.
    const rules = [await workspace.excludesFile(), path.join(workspace.tree, '.gitignore')];
    const excludes = rules.flatMap((file) =>
      lstatSync(file, { throwIfNoEntry: false })?.isFile() ? [`--exclude-from=${file}`] : [],
    );
    const files = [
      ...(await list('diff', '--name-only', '-z', '--ignore-submodules=all')),
      ...(await list('ls-files', '-z', '--others', '--exclude-standard', ...excludes)),
    ];
    edits.push(...files.map((file) => `${folder}/${file}`));
  }
  return edits;
}

export const notInSubmodule = (file: string): Message =>
  say(
    `${file} is inside a submodule, which no story can change. Do the work outside it, or say that it cannot be done.`,
    `${file} 位于子模块内，故事无法修改子模块。请在子模块之外完成，或说明无法完成。`,
  );
