import fs from 'node:fs/promises';
import path from 'node:path';
import { type Repository, objectFormatOf } from '../../git/repository';
import { listRefs } from '../../git/tidy';
import type { Author } from '../../model/protocol/job';
import type { Code } from '../../model/run/outcome';
import { readIfThere, writeWithFolders } from '../../system/files';

export interface BaseBranch {
  name: string;
  commit: string;
}

interface Checkout {
  tree: string;
  index: string;
  repository: Repository;
  baseBranch?: BaseBranch;
  remote?: string;
  code: Code;
  author: Author;
  ignored: string[];
}

/** The project's tags and its base branch, which builds and agents ask for by name. */
async function packedRefs(repository: Repository, base?: BaseBranch): Promise<string> {
  const tags = await listRefs(repository, 'refs/tags');
  const branches = base
    ? ['heads', 'remotes/origin'].map((kind) => [`refs/${kind}/${base.name}`, base.commit])
    : [];
  return [...branches, ...tags].map(([ref, id]) => `${id} ${ref}\n`).join('');
}

const formatSettings = (commit: string): string =>
  objectFormatOf(commit) === 'sha1'
    ? '[core]\n\trepositoryformatversion = 0\n'
    : '[core]\n\trepositoryformatversion = 1\n[extensions]\n\tobjectformat = sha256\n';

/** Tools may read the remote's address. Nothing can be pushed to it. */
const remoteSettings = (remote?: string): string =>
  remote ? `[remote "origin"]\n\turl = ${JSON.stringify(remote)}\n\tpushurl = /dev/null\n` : '';

/**
 * A throwaway `.git` for agents and checks, which borrows the project's objects. The branch `base`
 * is where the story's diff starts. Written directly, because this happens between every two steps.
 */
export async function writeAgentGit({
  tree,
  index,
  repository,
  baseBranch,
  remote,
  code,
  author,
  ignored,
}: Checkout): Promise<void> {
  const { gitDir } = repository;
  const shallow = await readIfThere(path.join(gitDir, 'shallow'));
  const files = {
    HEAD: 'ref: refs/heads/work\n',
    'refs/heads/work': `${code.head}\n`,
    'refs/heads/base': `${code.base}\n`,
    'packed-refs': await packedRefs(repository, baseBranch),
    'objects/info/alternates': `${path.join(gitDir, 'objects')}\n`,
    'info/exclude': ignored.join('\n'),
    config: `${formatSettings(code.head)}${remoteSettings(remote)}[gc]\n\tauto = 0\n[user]\n\tname = ${JSON.stringify(author.name)}\n\temail = ${JSON.stringify(author.email)}\n`,
    ...(shallow && { shallow }),
  };
  await Promise.all(
    Object.entries(files).map(([name, text]) =>
      writeWithFolders(path.join(tree, '.git', name), text),
    ),
  );
  await fs.copyFile(index, path.join(tree, '.git', 'index'));
}
