import fs from 'node:fs/promises';
import path from 'node:path';
import { git, tryGit } from '../../git/git';
import { authorAt } from '../../git/origin';
import { namesIn, removeAll, writeWithFolders } from '../../system/files';
import { errorText, say } from '../../text/message';
import { Refusal } from '../../text/refusal';
import { withHomeFolder } from './locate';

export async function requireBranchName(branch: string): Promise<void> {
  const isSpecial = branch.startsWith('-') || branch === 'HEAD' || branch.includes('\0');
  if (!isSpecial && (await tryGit(['check-ref-format', `refs/heads/${branch}`])).code === 0) return;
  throw new Refusal(
    say(
      `"${branch}" cannot be the name of a branch. Use letters, digits, "-" and "/", and no spaces.`,
      `“${branch}”不能用作分支名。请使用字母、数字、“-”和“/”，不要包含空格。`,
    ),
  );
}

/** Gives the outermost folder that it had to make, if any. */
async function makeEmptyFolder(folder: string): Promise<string | undefined> {
  if (!path.isAbsolute(folder)) {
    throw new Refusal(say(`"${folder}" is not a full path.`, `“${folder}”不是完整路径。`));
  }
  const made = await fs.mkdir(folder, { recursive: true }).catch((error: unknown) => {
    const cause = errorText(error);
    throw new Refusal(
      say(`The folder ${folder} cannot be made: ${cause}`, `无法创建文件夹 ${folder}：${cause}`),
    );
  });
  if ((await namesIn(folder)).length === 0) return made;
  throw new Refusal(
    say(
      `${folder} is not empty. Choose a new folder, or add it as an existing repository.`,
      `${folder} 不是空文件夹。请选择新的文件夹，或将其作为现有仓库添加。`,
    ),
  );
}

async function commitAll(folder: string): Promise<void> {
  const { name, email } = await authorAt({ kind: 'local', location: folder });
  const identity = ['-c', `user.name=${name}`, '-c', `user.email=${email}`];
  const options = ['--quiet', '--allow-empty', '--no-verify', '--no-gpg-sign'];
  await git(['add', '--all'], { cwd: folder });
  await git([...identity, 'commit', ...options, '-m', 'Start'], { cwd: folder });
}

/** Makes a repository whose first commit holds `files`. A failure leaves nothing behind. */
export async function createRepository(
  given: string,
  files: Record<string, string>,
  branch = 'main',
  fill?: () => Promise<void>,
): Promise<string> {
  const folder = withHomeFolder(given);
  const made = await makeEmptyFolder(folder);
  try {
    await git(['init', '--quiet', `--initial-branch=${branch}`, folder]);
    await fill?.();
    for (const [file, text] of Object.entries(files)) {
      await writeWithFolders(path.join(folder, file), text);
    }
    await commitAll(folder);
    return folder;
  } catch (error) {
    const left = made ? [made] : (await namesIn(folder)).map((name) => path.join(folder, name));
    for (const each of left) await removeAll(each);
    const cause = errorText(error);
    throw new Refusal(
      say(
        `No repository could be made in ${folder}: ${cause}`,
        `无法在 ${folder} 中创建仓库：${cause}`,
      ),
    );
  }
}
