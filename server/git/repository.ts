import fs from 'node:fs/promises';
import path from 'node:path';
import type { Author } from '../model/protocol/job';
import { ifMissing, removeAll } from '../system/files';
import { oneAtATime } from '../system/one-at-a-time';
import { type GitOptions, type GitResult, git, splitNul, tryGit } from './git';

const CONFIG = `[core]
	fsync = committed,reference
	hooksPath = /dev/null
[gc]
	auto = 0
[maintenance]
	auto = false
`;

export type ObjectFormat = 'sha1' | 'sha256';

export const objectFormatOf = (id: string): ObjectFormat => (id.length === 64 ? 'sha256' : 'sha1');

export interface NewCommit {
  tree: string;
  parents: string[];
  message: string;
  author: Author;
  /** Milliseconds. With it, the same fields always give the same commit. */
  at?: number;
}

export function commitCommand({ tree, parents, message, author, at }: NewCommit) {
  const date = `@${Math.floor((at ?? Date.now()) / 1000)} +0000`;
  const env: Record<string, string> = Object.fromEntries(
    ['AUTHOR', 'COMMITTER'].flatMap((role) => [
      [`GIT_${role}_NAME`, author.name],
      [`GIT_${role}_EMAIL`, author.email],
      [`GIT_${role}_DATE`, date],
    ]),
  );
  const args = ['commit-tree', tree, ...parents.flatMap((parent) => ['-p', parent])];
  return { args, env, input: `${message.replaceAll('\0', '')}\n` };
}

/** One of the harness's own bare repositories. The user's git settings do not reach it. */
export class Repository {
  constructor(readonly gitDir: string) {}

  /**
   * Made aside and moved into place, so that a crash or a second maker never leaves half a
   * repository.
   */
  static async create(gitDir: string, format: ObjectFormat = 'sha1'): Promise<Repository> {
    const isThere = () => fs.stat(path.join(gitDir, 'HEAD')).catch(ifMissing);
    if (await isThere()) return new Repository(gitDir);
    await fs.mkdir(path.dirname(gitDir), { recursive: true });
    const draft = await fs.mkdtemp(`${gitDir}.draft-`);
    try {
      await git(['init', '--bare', '--quiet', '--template=', `--object-format=${format}`, draft]);
      await fs.appendFile(path.join(draft, 'config'), CONFIG, { flush: true });
      await fs.rename(draft, gitDir);
    } catch (error) {
      await removeAll(draft);
      if (!(await isThere())) throw error;
    }
    return new Repository(gitDir);
  }

  private within(options: GitOptions = {}): GitOptions {
    return {
      ...options,
      env: {
        GIT_DIR: this.gitDir,
        GIT_CONFIG_GLOBAL: '/dev/null',
        GIT_CONFIG_NOSYSTEM: '1',
        ...options.env,
      },
    };
  }

  git(args: string[], options?: GitOptions): Promise<string> {
    return git(args, this.within(options));
  }

  tryGit(args: string[], options?: GitOptions): Promise<GitResult> {
    return tryGit(args, this.within(options));
  }

  async resolve(name: string): Promise<string | undefined> {
    const { code, stdout } = await this.tryGit([
      'rev-parse',
      '--verify',
      '--quiet',
      '--end-of-options',
      `${name}^{commit}`,
    ]);
    return code === 0 ? stdout : undefined;
  }

  treeOf(commit: string): Promise<string> {
    return this.git(['rev-parse', `${commit}^{tree}`]);
  }

  async isAncestor(ancestor: string, commit: string): Promise<boolean> {
    return (
      ancestor === commit ||
      (await this.tryGit(['merge-base', '--is-ancestor', ancestor, commit])).code === 0
    );
  }

  commit(fields: NewCommit): Promise<string> {
    const { args, ...options } = commitCommand(fields);
    return this.git(args, options);
  }

  /**
   * A ref's writers take turns, so a lock that outlasts git's brief wait was left by one that was
   * killed.
   */
  setRef(ref: string, commit: string): Promise<void> {
    const lock = path.join(this.gitDir, `${ref}.lock`);
    return oneAtATime(lock, async () => {
      if ((await this.tryGit(['update-ref', ref, commit])).code === 0) return;
      await fs.rm(lock, { force: true });
      await this.git(['update-ref', ref, commit]);
    });
  }

  async listFiles(commit: string, ...paths: string[]): Promise<string[]> {
    return splitNul(await this.git(['ls-tree', '-r', '-z', '--name-only', commit, '--', ...paths]));
  }

  async readFile(commit: string, file: string): Promise<string | undefined> {
    const { code, stdout } = await this.tryGit(['cat-file', 'blob', `${commit}:${file}`]);
    return code === 0 ? stdout : undefined;
  }

  /**
   * Makes `folder` hold the files of a commit or a tree. `index` remembers them, so that doing it
   * again writes only what differs.
   */
  async exportTo(folder: string, source: string, index: string): Promise<void> {
    await fs.mkdir(folder, { recursive: true });
    await this.git(['read-tree', '--reset', '-u', source], {
      cwd: folder,
      env: { GIT_WORK_TREE: folder, GIT_INDEX_FILE: index },
    });
  }

  async changedFiles(from: string, to: string): Promise<string[]> {
    return splitNul(
      await this.git(['diff-tree', '-r', '-z', '--name-only', '--no-renames', from, to]),
    );
  }

  diff(from: string, to: string): Promise<string> {
    return this.git([
      '-c',
      'core.quotePath=false',
      'diff-tree',
      '-r',
      '-p',
      '--find-renames',
      from,
      to,
    ]);
  }
}
