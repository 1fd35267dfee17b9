import path from 'node:path';
import { Mutex } from 'async-mutex';
import type { Code } from '../../model/run/outcome';
import { diskUsage } from '../../system/disk-usage';
import { namesIn, removeAll } from '../../system/files';
import type { Home } from '../../system/home';
import { oneAtATime } from '../../system/one-at-a-time';
import { newId } from '../../system/tokens';
import { errorText } from '../../text/message';
import type { Attempt } from '../attempt/context';
import { saveEdits } from './checkpoint';
import { IdleNetworks } from './idle-networks';
import { killMarked } from './leftovers';
import { checkOutSubmodules } from './submodules';
import { Workspace } from './workspace';

/** Checks have workspaces of their own, where no agent has been. */
export type WorkspaceKind = 'agent' | 'check' | 'service' | 'merge' | 'app';

const IDLE_MS = 14 * 86_400_000;
const LARGEST_CACHE_BYTES = 5 * 2 ** 30;

/** There are never more workspaces than were in use at once. */
export class WorkspacePool {
  readonly idleNetworks = new IdleNetworks();
  private readonly free = new Map<string, Workspace[]>();
  private readonly stranded: [poolName: string, workspace: Workspace][] = [];
  /** The pool of each workspace that is in use, or stranded. */
  private readonly lent = new Map<Workspace, string>();
  private readonly rescuing = new Mutex();

  private constructor(private readonly home: Home) {}

  /** Ends what an earlier runner left running, and saves what it left unsaved. */
  static async recover(home: Home): Promise<WorkspacePool> {
    const pool = new WorkspacePool(home);
    const root = home.workspaces;
    for (const poolName of await namesIn(root)) {
      for (const name of await namesIn(path.join(root, poolName))) {
        const workspace = await Workspace.open(path.join(root, poolName, name));
        killMarked(workspace.mark);
        await pool.putBack(poolName, workspace);
      }
    }
    return pool;
  }

  /** A workspace whose edits cannot be saved is left as it is, and not used until they are. */
  private async putBack(poolName: string, workspace: Workspace): Promise<void> {
    this.lent.set(workspace, poolName);
    try {
      await saveEdits(workspace);
      this.lent.delete(workspace);
      this.free.getOrInsert(poolName, []).push(workspace);
    } catch (error) {
      this.stranded.push([poolName, workspace]);
      console.error(`The edits in ${workspace.tree} could not be saved: ${errorText(error)}`);
    }
  }

  /** Tries again to save the edits that could not be, as on a disk that was full. */
  rescue(): Promise<void> {
    return this.rescuing.runExclusive(async () => {
      for (const [poolName, workspace] of this.stranded.splice(0)) {
        await this.putBack(poolName, workspace);
      }
    });
  }

  /**
   * Removes the workspaces and caches of each pool that has not been used for two weeks, or
   * whose package caches have outgrown their bound.
   */
  async clearIdle(now: number, largestCache = LARGEST_CACHE_BYTES): Promise<void> {
    await Promise.all(
      [...this.free.keys()].map((poolName) =>
        this.inPool(poolName, () => this.clearIfIdle(poolName, now, largestCache)),
      ),
    );
  }

  private async clearIfIdle(poolName: string, now: number, largestCache: number): Promise<void> {
    if ([...this.lent.values()].includes(poolName)) return;
    const workspaces = this.free.get(poolName) ?? [];
    const caches = path.join(this.home.caches, poolName);
    const usedAt = await Promise.all(workspaces.map((workspace) => workspace.usedAt()));
    const isIdle = usedAt.every((at) => now - at >= IDLE_MS);
    if (!isIdle && (await diskUsage(caches)) <= largestCache) return;
    // The caches go first: a runner that is killed meanwhile then finds the pool idle still, and
    // leaves no half of one.
    await removeAll(caches);
    this.free.delete(poolName);
    for (const workspace of workspaces) await workspace.remove();
  }

  private inPool<T>(poolName: string, work: () => Promise<T>): Promise<T> {
    return oneAtATime(path.join(this.home.workspaces, poolName), work);
  }

  private take(poolName: string, needsSetup: boolean): Workspace {
    const free = this.free.get(poolName) ?? [];
    // Those that have been set up are left to the steps that need it.
    const best = Math.max(
      0,
      free.findLastIndex(({ state }) => Boolean(state.setup) === needsSetup),
    );
    const [workspace = new Workspace(path.join(this.home.workspaces, poolName, newId()))] =
      free.splice(best, 1);
    this.lent.set(workspace, poolName);
    return workspace;
  }

  /** Lends a clean checkout of `code.head`. */
  async use<T>(
    { job, repository }: Attempt,
    kind: WorkspaceKind,
    code: Code,
    work: (workspace: Workspace) => Promise<T>,
  ): Promise<T> {
    const poolName = `${job.projectId}-${kind}`;
    const workspace = await this.inPool(poolName, async () => this.take(poolName, job.skill.setup));
    if (kind === 'agent') this.idleNetworks.prepare(workspace);
    try {
      const { author, userGit, baseBranch: name, startCommit, baseCommit } = job.origin;
      const baseBranch = { name, commit: job.tips?.base ?? baseCommit ?? startCommit };
      await workspace.checkOut(repository, code, { author, userGit, baseBranch });
      workspace.submodules = await checkOutSubmodules(repository, workspace, code.head);
      return await work(workspace);
    } finally {
      await this.putBack(poolName, workspace);
    }
  }
}
