import path from 'node:path';
import type { OriginAddress } from '../../git/address';
import { tryGit } from '../../git/git';
import { readIfThere } from '../../system/files';
import { type Message, say } from '../../text/message';

const HOOK_TOOLS = /^(?:\.husky\/|\.githooks\/|\.pre-commit-config\.ya?ml$|\.?lefthook\.ya?ml$)/;

const NOTICES = {
  submodules: say(
    'Submodules are checked out at their pinned commits. Stories cannot change them: an agent that edits one is sent back.',
    '子模块按其固定的提交检出。故事无法修改子模块：智能体若改动其中的文件会被退回。',
  ),
  hooks: say(
    'This repository has commit hooks, which do not run on the commits of a run. Add what they enforce to the checks, for example "pre-commit run --all-files".',
    '此仓库配有提交钩子，运行产生的提交不会触发它们。请把钩子的要求加入检查，例如“pre-commit run --all-files”。',
  ),
};

async function hasLocalHooks(cwd: string): Promise<boolean> {
  const { stdout } = await tryGit(['rev-parse', '--git-path', 'hooks'], { cwd });
  const hooks = await Promise.all(
    ['pre-commit', 'commit-msg', 'pre-push'].map((name) =>
      readIfThere(path.resolve(cwd, stdout, name)),
    ),
  );
  return hooks.some((text) => text && !text.includes('git lfs'));
}

/** Where a run cannot do as the user's own git does, it says so before it starts. */
export async function noticesAbout(
  { kind, location }: OriginAddress,
  files: string[],
): Promise<Message[]> {
  const cwd = kind === 'local' ? location : undefined;
  const found = {
    submodules: files.includes('.gitmodules'),
    hooks:
      files.some((file) => HOOK_TOOLS.test(file)) ||
      (cwd !== undefined && (await hasLocalHooks(cwd))),
  };
  return Object.entries(NOTICES).flatMap(([name, notice]) =>
    found[name as keyof typeof found] ? [notice] : [],
  );
}
