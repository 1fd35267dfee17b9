import { type Decision, decide } from '../../engine/decide';
import type { Snapshot } from '../../engine/state';
import type { Definitions } from '../../model/definitions/definitions';
import type { Origin } from '../../model/protocol/job';
import type { Baseline } from '../../model/run/baseline';
import type { RunStatus } from '../../model/run/event';
import type { Settings } from '../../model/settings/settings';
import type { StoredFile } from '../../store/blobs';
import type { Transaction } from '../../store/database';
import { storyProtocol } from '../../stories/protocol';
import { type Values, pluck } from '../../text/expressions/references';
import { say } from '../../text/message';
import { Refusal } from '../../text/refusal';
import type { Control } from './control';
import { readNodes } from './stored-run';

/** A run as the database holds it at one revision, with what the engine makes of it. */
export interface LiveRun {
  id: string;
  projectId: string;
  revision: number;
  status: RunStatus;
  branch: string;
  origin: Origin;
  documents: StoredFile[];
  withoutChecks: boolean;
  snapshot: Snapshot;
  decision: Decision;
}

const RUNS_KEPT = 64;

export function remember({ liveRuns }: Control, run: LiveRun): LiveRun {
  liveRuns.delete(run.id);
  liveRuns.set(run.id, run);
  const idle =
    liveRuns.size > RUNS_KEPT
      ? [...liveRuns.values()].find(({ status }) => status !== 'running')
      : undefined;
  if (idle) liveRuns.delete(idle.id);
  return run;
}

export const noSuchRun = (id: string): Refusal =>
  new Refusal(say(`There is no run ${id}.`, `没有编号为 ${id} 的运行。`), 'notFound');

const valuesOf = ({ baseBranch, startCommit }: Origin): Values => ({
  base_branch: baseBranch,
  start_commit: startCommit,
});

export function withOrigin(run: LiveRun, origin: Origin): LiveRun {
  const { context } = run.snapshot;
  const changed = { ...context, run: { ...context.run, ...valuesOf(origin) } };
  return { ...run, origin, snapshot: { ...run.snapshot, context: changed } };
}

export async function loadRun(
  control: Control,
  id: string,
  db: Transaction = control.db,
): Promise<LiveRun> {
  const current = await db.run.findUnique({ where: { id }, select: { revision: true } });
  if (!current) throw noSuchRun(id);
  const known = control.liveRuns.get(id);
  if (known?.revision === current.revision) return known;

  const row = await db.run.findUniqueOrThrow({ where: { id }, include: { nodes: true } });
  const origin = row.origin as unknown as Origin;
  const snapshot: Snapshot = {
    definitions: row.definitions as unknown as Definitions,
    protocol: storyProtocol,
    settings: row.settings as unknown as Settings,
    context: {
      input: row.input as Values,
      trigger: (row.trigger ?? undefined) as Snapshot['context']['trigger'],
      run: {
        id,
        title: origin.firstTitle ?? row.title,
        url: control.runUrl(id),
        branch: row.branch,
        ...valuesOf(origin),
      },
    },
    state: { head: row.head, nodes: readNodes(row) },
  };
  const { projectId, revision, status, branch, withoutChecks } = row;
  const documents = row.documents as unknown as StoredFile[];
  return remember(control, {
    id,
    projectId,
    revision,
    status,
    branch,
    origin,
    documents,
    withoutChecks,
    snapshot,
    decision: decide(snapshot, Date.now()),
  });
}

/** What the workflow's `baseline` step found on the base branch. */
export function baselineIn({ decision, snapshot }: LiveRun): Baseline | undefined {
  const preflight = decision.steps.find(
    ({ step }) => step.id === snapshot.definitions.workflow.wiring?.baseline,
  );
  return pluck(preflight?.outputs, ['baseline']) as Baseline | undefined;
}
