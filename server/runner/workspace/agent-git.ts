import fs from 'node:fs/promises';
import path from 'node:path';
import type { Author } from '../../model/protocol/job';
import type { Code } from '../../model/run/outcome';
import { readIfThere, writeWithFolders } from '../../system/files';

interface Checkout {
  tree: string;
  index: string;
  gitDir: string;
  code: Code;
  author: Author;
  ignored: string[];
}

/**
 * A throwaway `.git` for agents and checks, which borrows the project's objects. The branch `base`
 * is where the story's diff starts. Written directly, because this happens between every two steps.
 */
export async function writeAgentGit({
  tree,
  index,
  gitDir,
  code,
  author,
  ignored,
}: Checkout): Promise<void> {
  const shallow = await readIfThere(path.join(gitDir, 'shallow'));
  const files = {
    HEAD: 'ref: refs/heads/work\n',
    'refs/heads/work': `${code.head}\n`,
    'refs/heads/base': `${code.base}\n`,
    'objects/info/alternates': `${path.join(gitDir, 'objects')}\n`,
    'info/exclude': ignored.join('\n'),
    config: `[core]\n\trepositoryformatversion = 0\n[gc]\n\tauto = 0\n[user]\n\tname = ${JSON.stringify(author.name)}\n\temail = ${JSON.stringify(author.email)}\n`,
    ...(shallow && { shallow }),
  };
  await Promise.all(
    Object.entries(files).map(([name, text]) =>
      writeWithFolders(path.join(tree, '.git', name), text),
    ),
  );
  await fs.copyFile(index, path.join(tree, '.git', 'index'));
}
