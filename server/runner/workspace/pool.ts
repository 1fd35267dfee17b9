import path from 'node:path';
import { Mutex } from 'async-mutex';
import type { Code } from '../../model/run/outcome';
import { namesIn, removeAll } from '../../system/files';
import type { Home } from '../../system/home';
import { oneAtATime } from '../../system/one-at-a-time';
import { newId } from '../../system/tokens';
import { errorText } from '../../text/message';
import type { Attempt } from '../attempt/context';
import { saveEdits } from './checkpoint';
import { killMarked } from './leftovers';
import { checkOutSubmodules } from './submodules';
import { Workspace } from './workspace';

/** Checks have workspaces of their own, where no agent has been. */
export type WorkspaceKind = 'agent' | 'check' | 'service' | 'merge';

const IDLE_MS = 14 * 86_400_000;

/** There are never more workspaces than were in use at once. */
export class WorkspacePool {
  private readonly free = new Map<string, Workspace[]>();
  private readonly stranded: [shelf: string, workspace: Workspace][] = [];
  /** The shelf of each workspace that is in use, or stranded. */
  private readonly lent = new Map<Workspace, string>();
  private readonly rescuing = new Mutex();

  private constructor(private readonly home: Home) {}

  /** Ends what an earlier runner left running, and saves what it left unsaved. */
  static async recover(home: Home): Promise<WorkspacePool> {
    const pool = new WorkspacePool(home);
    const root = home.workspaces;
    for (const shelf of await namesIn(root)) {
      for (const name of await namesIn(path.join(root, shelf))) {
        const workspace = await Workspace.open(path.join(root, shelf, name));
        killMarked(workspace.mark);
        await pool.putBack(shelf, workspace);
      }
    }
    return pool;
  }

  /** A workspace whose edits cannot be saved is left as it is, and not used until they are. */
  private async putBack(shelf: string, workspace: Workspace): Promise<void> {
    this.lent.set(workspace, shelf);
    try {
      await saveEdits(workspace);
      this.lent.delete(workspace);
      this.free.set(shelf, [...(this.free.get(shelf) ?? []), workspace]);
    } catch (error) {
      this.stranded.push([shelf, workspace]);
      console.error(`The edits in ${workspace.tree} could not be saved: ${errorText(error)}`);
    }
  }

  /** Tries again to save the edits that could not be, as on a disk that was full. */
  rescue(): Promise<void> {
    return this.rescuing.runExclusive(async () => {
      for (const [shelf, workspace] of this.stranded.splice(0)) {
        await this.putBack(shelf, workspace);
      }
    });
  }

  /** Removes the workspaces and caches of each shelf that has not been used for two weeks. */
  async clearIdle(now: number): Promise<void> {
    await Promise.all(
      [...this.free.keys()].map((shelf) => this.atShelf(shelf, () => this.clearIfIdle(shelf, now))),
    );
  }

  private async clearIfIdle(shelf: string, now: number): Promise<void> {
    if ([...this.lent.values()].includes(shelf)) return;
    const workspaces = this.free.get(shelf) ?? [];
    for (const workspace of workspaces) if (now - (await workspace.usedAt()) < IDLE_MS) return;
    // The caches go first: a runner that is killed meanwhile then finds the shelf idle still, and leaves no half of one.
    await removeAll(path.join(this.home.caches, shelf));
    this.free.delete(shelf);
    for (const workspace of workspaces) await workspace.remove();
  }

  private atShelf<T>(shelf: string, work: () => Promise<T>): Promise<T> {
    return oneAtATime(path.join(this.home.workspaces, shelf), work);
  }

  private take(shelf: string, needsSetup: boolean): Workspace {
    const free = this.free.get(shelf) ?? [];
    // Those that have been set up are left to the steps that need it.
    const best = Math.max(
      0,
      free.findLastIndex(({ state }) => Boolean(state.setup) === needsSetup),
    );
    const [workspace = new Workspace(path.join(this.home.workspaces, shelf, newId()))] =
      free.splice(best, 1);
    this.lent.set(workspace, shelf);
    return workspace;
  }

  /** Lends a clean checkout of `code.head`. */
  async use<T>(
    { job, repository }: Attempt,
    kind: WorkspaceKind,
    code: Code,
    work: (workspace: Workspace) => Promise<T>,
  ): Promise<T> {
    const shelf = `${job.projectId}-${kind}`;
    const workspace = await this.atShelf(shelf, async () => this.take(shelf, job.skill.setup));
    try {
      await workspace.checkOut(repository, code, job.origin.author);
      await checkOutSubmodules(repository, workspace, code.head);
      return await work(workspace);
    } finally {
      await this.putBack(shelf, workspace);
    }
  }
}
