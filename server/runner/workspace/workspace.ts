import { hash } from 'node:crypto';
import fs from 'node:fs/promises';
import path from 'node:path';
import { Mutex } from 'async-mutex';
import { listEntries } from '../../git/changes';
import { splitNul } from '../../git/git';
import { LFS_FILTER } from '../../git/lfs';
import type { Repository } from '../../git/repository';
import type { Author } from '../../model/protocol/job';
import type { UserGit } from '../../model/protocol/user-git';
import type { Code } from '../../model/run/outcome';
import { ifMissing, readIfThere, removeAll } from '../../system/files';
import type { Message } from '../../text/message';
import type { Screen } from '../policy/screen';
import { type BaseBranch, writeAgentGit } from './agent-git';
import { type Checkout, putBackWritten } from './filters';
import { type RefusedAmong, stageEdits } from './stage';

/** An attempt's edits that are on disk only, and how to save them. */
export interface Unsaved {
  attemptId: string;
  gitDir: string;
  parent: string;
  /** Where the story's diff starts. */
  base?: string;
  /** Files in submodules that differed before the writer began. */
  leftBySetup?: string[];
  author: Author;
  screen?: Screen;
}

interface WorkspaceState {
  /** What `setup` last ran on, and the untracked paths that it left, which survive cleaning. */
  setup?: { key: string; kept: string[] };
  unsaved?: Unsaved;
  /** The settings that it was checked out with. */
  userGit?: UserGit;
  /** An agent left a repository in it, which git's cleaning would not remove. */
  hasNestedRepository?: boolean;
}

/** Whose checkout a workspace is to be like. */
interface Likeness {
  author: Author;
  userGit?: UserGit;
  baseBranch?: BaseBranch;
}

const asPattern = (file: string): string => `/${file.replace(/[\\*?[ ]/g, '\\$&')}`;

/** A reusable checkout. The harness's git works on it from outside, and never reads its `.git`. */
export class Workspace {
  readonly tree: string;
  readonly input: string;
  readonly output: string;
  /** For files that the harness hands to a child, such as settings. */
  readonly scratch: string;
  /** Starts the mark of every process launched here. */
  readonly mark: string;
  /** The folders of the submodules that are checked out, nested ones too. */
  submodules: string[] = [];
  private readonly index: string;
  private readonly snapshots = new Mutex();

  constructor(
    readonly folder: string,
    public state: WorkspaceState = {},
  ) {
    this.tree = this.at('tree');
    this.input = this.at('in');
    this.output = this.at('out');
    this.scratch = this.at('scratch');
    this.index = this.at('index');
    this.mark = `${hash('sha1', folder)}-`;
  }

  static async open(folder: string): Promise<Workspace> {
    const state = await readIfThere(path.join(folder, 'state.json'));
    await removeAll(path.join(folder, 'index.lock'));
    return new Workspace(folder, state ? (JSON.parse(state) as WorkspaceState) : {});
  }

  private at(name: string): string {
    return path.join(this.folder, name);
  }

  async remember(state: WorkspaceState): Promise<void> {
    this.state = { ...this.state, ...state };
    await fs.writeFile(this.at('state.next'), JSON.stringify(this.state));
    await fs.rename(this.at('state.next'), this.at('state.json'));
  }

  /** The index has one user, so a lock on it was left by a git that was killed. */
  git(
    repository: Repository,
    args: string[],
    input?: string,
    env?: Record<string, string>,
  ): Promise<string> {
    const run = (): Promise<string> =>
      repository.git([...(this.state.userGit?.lfs ? LFS_FILTER : []), ...args], {
        cwd: this.tree,
        input,
        env: { GIT_WORK_TREE: this.tree, GIT_INDEX_FILE: this.index, ...env },
      });
    return run().catch((error: unknown) =>
      fs.rm(`${this.index}.lock`).then(run, () => Promise.reject(error)),
    );
  }

  /**
   * Leaves exactly the commit's files, and what `setup` made. A workspace that git cannot mend is
   * rebuilt.
   */
  async checkOut(
    repository: Repository,
    code: Code,
    { author, userGit, baseBranch }: Likeness,
  ): Promise<void> {
    // Files that were checked out as LFS pointers would stay pointers.
    if (this.state.hasNestedRepository || this.state.userGit?.lfs !== userGit?.lfs) {
      await this.remove();
    }
    await this.reset(repository, code.head, userGit).catch(async () => {
      await this.remove();
      await this.reset(repository, code.head, userGit);
    });
    await writeAgentGit({
      tree: this.tree,
      index: this.index,
      repository,
      baseBranch,
      remote: userGit?.remote,
      code,
      author,
      ignored: this.ignoredPatterns(),
    });
  }

  /** Each checkout makes the input folder anew. */
  async usedAt(): Promise<number> {
    return (await fs.stat(this.input).catch(ifMissing))?.mtimeMs ?? 0;
  }

  /** The state goes first, so that half a workspace never counts as set up. */
  async remove(): Promise<void> {
    this.state = {};
    await removeAll(this.at('state.json'));
    await removeAll(this.folder);
  }

  private async reset(repository: Repository, commit: string, userGit?: UserGit): Promise<void> {
    const empty = (folder: string): Promise<unknown> =>
      removeAll(folder).then(() => fs.mkdir(folder));
    const isNew = await fs.mkdir(this.tree, { recursive: true });
    if (isNew) this.state = {};
    this.state.userGit = userGit;
    const steps = [
      ...[this.input, this.output, this.scratch].map(empty),
      removeAll(path.join(this.tree, '.git')),
      this.restoreTracked(repository, commit).then(() => this.clean(repository)),
    ];
    // All must have ended before a failure has the workspace rebuilt.
    await Promise.allSettled(steps);
    await Promise.all(steps);
  }

  async restoreTracked(repository: Repository, commit: string): Promise<void> {
    await this.git(repository, ['read-tree', '--reset', '-u', commit]);
    await putBackWritten(repository, this.tree, () => listEntries(repository, commit));
  }

  async clean(repository: Repository): Promise<void> {
    await this.git(repository, [
      'clean',
      '-ffdxq',
      ...this.keptPatterns().flatMap((pattern) => ['-e', pattern]),
    ]);
  }

  async untracked(repository: Repository): Promise<string[]> {
    return splitNul(await this.git(repository, ['ls-files', '-z', '--others', '--directory']));
  }

  private keptPatterns(): string[] {
    return (this.state.setup?.kept ?? []).map(asPattern);
  }

  private ignoredPatterns(): string[] {
    return [...(this.state.userGit?.ignored ?? []), ...this.keptPatterns()];
  }

  /** Writes the ignore rules that are in no commit into a file, and gives its path. */
  async excludesFile(): Promise<string> {
    await fs.writeFile(this.at('excludes'), this.ignoredPatterns().join('\n'));
    return this.at('excludes');
  }

  /**
   * Commits the files as they are now on top of `parent`, which is the commit if nothing differs.
   * `leftOut` tells of the files that git cannot store as the user would.
   */
  snapshot(
    repository: Repository,
    { parent, base, author }: Pick<Unsaved, 'parent' | 'base' | 'author'>,
    message: string,
    refusedAmong?: RefusedAmong,
  ): Promise<{ commit: string; leftOut: Message[] }> {
    return this.snapshots.runExclusive(async () => {
      const excludes = ['-c', `core.excludesFile=${await this.excludesFile()}`];
      const checkout: Checkout = {
        repository,
        git: (args, input, env) => this.git(repository, [...excludes, ...args], input, env),
        tree: this.tree,
        aside: this.at('aside'),
        userGit: this.state.userGit,
      };
      const [parentTree, { leftOut, nested }] = await Promise.all([
        repository.treeOf(parent),
        stageEdits(checkout, { parent, base }, refusedAmong),
      ]);
      if (nested.length > 0) await this.remember({ hasNestedRepository: true });
      const tree = await this.git(repository, ['write-tree']);
      if (tree === parentTree) return { commit: parent, leftOut };
      return {
        commit: await repository.commit({ tree, parents: [parent], message, author }),
        leftOut,
      };
    });
  }
}
