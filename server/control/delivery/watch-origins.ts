import type { Origin } from '../../model/protocol/job';
import type { Settings } from '../../model/settings/settings';
import type { Project } from '../../store/database';
import { errorText } from '../../text/message';
import type { Control } from '../core/control';
import { loadRun } from '../core/live-run';
import { fetchBase } from '../projects/base-tip';
import { connectForge } from './connect';
import { restack } from './restack';
import { type Layer, stackOf } from './stack';

const STACKS_WATCHED_MS = 60 * 86_400_000;
/** A run's base branch and its upstream are fetched this often, and again before delivery. */
const FETCH_EVERY_MS = 300_000;

const report = (what: string) => (error: unknown) =>
  console.error(`${what} will be tried again: ${errorText(error)}`);

/**
 * Gives a function that restacks the stacks that need it. While nothing changes, each costs one
 * call to its forge.
 */
export function stackWatcher(control: Control): () => Promise<undefined> {
  const lastLook = new Map<string, { at: Date; lowest?: Layer; isBeingChecked?: boolean }>();

  async function look(runId: string, project: Project): Promise<void> {
    const last = lastLook.get(runId);
    if (last && !last.lowest) return;
    const at = new Date();
    const run = await loadRun(control, runId);
    const branches = stackOf(run).map(({ branch }) => branch);
    const { client } = await connectForge(control, project);
    if (
      last?.lowest &&
      !last.isBeingChecked &&
      (await client.stateOf(last.lowest.number)) === 'open'
    ) {
      const where = { projectId: project.id, branch: { in: branches }, endedAt: { gte: last.at } };
      const followUpsEnded = await control.db.run.count({ where });
      if (followUpsEnded === 0) return;
    }
    lastLook.set(runId, { at, ...(await restack({ control, project, run, client })) });
  }

  return async () => {
    const runs = await control.db.run.findMany({
      where: {
        status: 'done',
        pullRequest: { not: null },
        endedAt: { gt: new Date(Date.now() - STACKS_WATCHED_MS) },
        project: { archived: false },
      },
      select: { id: true, settings: true, project: true },
    });
    for (const { id, settings, project } of runs) {
      if ((settings as unknown as Settings).pull_requests !== 'stack') continue;
      await look(id, project).catch(report(`The stack of run ${id}`));
    }
  };
}

/** Gives a function that keeps the base of each working run fetched, with a checkout's upstream. */
export function baseFetcher(control: Control): () => Promise<undefined> {
  let fetchedAt = Date.now();
  return async () => {
    if (Date.now() - fetchedAt < FETCH_EVERY_MS) return;
    fetchedAt = Date.now();
    const runs = await control.db.run.findMany({
      where: { status: 'running', trial: false },
      select: { id: true, origin: true, project: true },
    });
    for (const { id, origin, project } of runs) {
      const { baseBranch } = origin as unknown as Origin;
      await fetchBase(control, project, baseBranch).catch(report(`The base of run ${id}`));
    }
  };
}
