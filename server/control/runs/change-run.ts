import { type Decision, decide } from '../../engine/decide';
import { type Change, applyChange } from '../../engine/state';
import type { RunEvent } from '../../model/run/event';
import { describeHold } from '../../model/run/hold';
import { ROOT } from '../../model/run/step-path';
import type { Settings } from '../../model/settings/settings';
import { type Transaction, json } from '../../store/database';
import { newId } from '../../system/tokens';
import type { Control } from '../core/control';
import { type LiveRun, loadRun, remember, withOrigin } from '../core/live-run';
import { recordFollowUps } from '../memory/backlog';
import { recordLessons } from '../memory/lessons';
import { channelsOf, queueNotices } from '../notify/outbox';
import { catchUpWithLandings } from './plan-versions';
import { publishBranch } from './publish';

export interface RunUpdate {
  change?: Change;
  events?: RunEvent[];
  settings?: Settings;
  withoutChecks?: boolean;
  documents?: LiveRun['documents'];
  origin?: LiveRun['origin'];
}

type Use = (run: LiveRun, tx: Transaction) => Promise<RunUpdate> | RunUpdate;

/**
 * The tick: reads a run, applies a use case to it, calls `decide`, and writes it all in one
 * transaction.
 */
export async function changeRun(
  control: Control,
  runId: string,
  use: Use = () => ({}),
): Promise<LiveRun> {
  const { before, after } = await control.writing.runExclusive(async () => {
    const runs = await control.db.$transaction(async (tx) => {
      const run = await loadRun(control, runId, tx);
      const changed = await write(tx, run, await use(run, tx));
      const change = catchUpWithLandings(changed);
      return { before: run, after: change ? await write(tx, changed, { change }) : changed };
    });
    remember(control, runs.after);
    return runs;
  });
  control.signals.send('runs', `run:${runId}`);
  if (channelsOf(after).length > 0) control.signals.send('outbox');
  const hasMoved = before.snapshot.state.head !== after.snapshot.state.head;
  if (hasMoved) void publishBranch(control, runId);
  if (hasMoved || before.status !== after.status) control.signals.send('progress', 'stacks');
  return after;
}

async function write(tx: Transaction, before: LiveRun, update: RunUpdate): Promise<LiveRun> {
  const run = update.origin ? withOrigin(before, update.origin) : before;
  const { id } = run;
  const { change, settings = run.snapshot.settings, withoutChecks = run.withoutChecks } = update;
  const changed = {
    ...run.snapshot,
    settings,
    state: change ? applyChange(run.snapshot.state, change) : run.snapshot.state,
  };
  const decision = decide(changed, Date.now());
  const snapshot = { ...changed, state: applyChange(changed.state, decision.change) };
  const { status } = decision;

  for (const [path, node] of new Map([...(change?.nodes ?? []), ...decision.change.nodes])) {
    const state = json(node);
    await tx.node.upsert({
      where: { runId_path: { runId: id, path } },
      create: { runId: id, path, state },
      update: { state },
      select: { path: true },
    });
  }
  await stopUnwanted(tx, run, decision);
  const events: RunEvent[] = [
    ...(update.events ?? []),
    ...(change?.events ?? []),
    ...decision.change.events,
    ...(await reconcileRequests(tx, id, decision)),
  ];
  const heldBefore = new Set(run.decision.holds.map((hold) => describeHold(hold).en));
  for (const reason of decision.holds.map(describeHold)) {
    if (!heldBefore.has(reason.en)) events.push({ type: 'held', path: ROOT, reason });
  }
  if (status !== run.status) events.push({ type: 'status', path: ROOT, status });
  if (events.length > 0) {
    await tx.event.createMany({
      data: events.map((event) => ({ runId: id, path: event.path, data: json(event) })),
    });
  }
  await queueNotices(tx, run, decision, events);
  const decided = { ...run, snapshot, decision };
  await recordLessons(tx, decided, events);
  await recordFollowUps(tx, decided, events);

  const revision = run.revision + 1;
  const endOfStatus = status === 'done' || status === 'cancelled' ? new Date() : null;
  const endedAt = status === run.status ? undefined : endOfStatus;
  await tx.run.updateMany({
    where: { id },
    data: {
      revision,
      status,
      endedAt,
      withoutChecks,
      head: snapshot.state.head,
      settings: update.settings && json(settings),
      documents: update.documents && json(update.documents),
      origin: update.origin && json(update.origin),
    },
  });
  return {
    ...run,
    documents: update.documents ?? run.documents,
    revision,
    status,
    withoutChecks,
    snapshot,
    decision,
  };
}

async function stopUnwanted(
  tx: Transaction,
  { id: runId }: LiveRun,
  { running }: Decision,
): Promise<void> {
  const live = await tx.attempt.findMany({
    where: { runId, status: { in: ['queued', 'running'] } },
    select: { id: true },
  });
  const id = { in: live.map((attempt) => attempt.id).filter((each) => !running.has(each)) };
  if (id.in.length === 0) return;
  await tx.attempt.deleteMany({ where: { id, status: 'queued' } });
  await tx.attempt.updateMany({ where: { id, status: 'running' }, data: { status: 'stopping' } });
}

/** Opens a request for each new gate or question, and withdraws those whose version is gone. */
async function reconcileRequests(
  tx: Transaction,
  runId: string,
  { asks }: Decision,
): Promise<RunEvent[]> {
  const open = await tx.request.findMany({
    where: { runId, status: 'open' },
    select: { id: true, path: true, version: true },
  });
  const key = ({ path, version }: { path: string; version?: string }): string =>
    `${version} ${path}`;
  const asked = new Set(asks.map(key));
  const recorded = new Set(open.map(key));

  const gone = open.filter((request) => !asked.has(key(request))).map(({ id }) => id);
  if (gone.length > 0) {
    await tx.request.updateMany({ where: { id: { in: gone } }, data: { status: 'withdrawn' } });
  }
  const data = asks
    .filter((ask) => !recorded.has(key(ask)))
    .map(({ path, version = '', status }) => ({
      id: newId(),
      runId,
      path,
      version,
      kind: status === 'gate' ? ('gate' as const) : ('question' as const),
    }));
  if (data.length > 0) await tx.request.createMany({ data });
  return data.map(({ id, path, kind }) => ({ type: 'requested', path, requestId: id, kind }));
}
