import { descendants } from '../../engine/step-state';
import type { BacklogSource, BacklogState } from '../../model/run/backlog';
import type { RunEvent, RunStatus } from '../../model/run/event';
import { type Transaction, json } from '../../store/database';
import { textsGiven } from '../../stories/given-outputs';
import { storyStates } from '../../stories/progress';
import { asText, pluck } from '../../text/expressions/references';
import { say } from '../../text/message';
import { Refusal } from '../../text/refusal';
import type { Control } from '../core/control';
import type { LiveRun } from '../core/live-run';
import { areAlike, wordingOf } from './relevance';

const MOST_FROM_A_STEP = 10;
const MOST_FROM_A_RUN = 200;
/** Older entries are not searched for a duplicate, unless they were dismissed. */
const COMPARED = 500;
const LONGEST_TEXT = 2000;
const SOURCES_KEPT = 20;

type Noted = Pick<BacklogSource, 'story' | 'text'>;

function notedIn(outputs: unknown[]): string[] {
  return outputs.flatMap((each) =>
    textsGiven([each], 'followup')
      .map((note) => note.replaceAll('\0', '').trim().slice(0, LONGEST_TEXT).toWellFormed())
      .filter(Boolean)
      .slice(0, MOST_FROM_A_STEP),
  );
}

/** Of stories, only those that landed: the others' notes are about code that is gone. */
function followUpsOf({ decision }: LiveRun): Noted[] {
  const landed = storyStates(decision.steps).filter(({ status }) => status === 'passed');
  const ofStories = landed.flatMap(({ path, item, outputs }) => {
    const id = item?.id ?? path;
    const story = { id, path, title: asText(pluck(item?.value, ['title']) ?? id) };
    return notedIn(Object.values(outputs ?? {})).map((text) => ({ story, text }));
  });
  const others = decision.steps.filter(({ step }) => !(step.for_each && step.steps));
  const finished = [...descendants(others)].filter(
    ({ children, status }) => !children && status === 'passed',
  );
  const ofRun = notedIn(finished.map(({ outputs }) => outputs)).map((text) => ({ text }));
  return [...ofStories, ...ofRun].slice(0, MOST_FROM_A_RUN);
}

export const sourcesOf = ({ sources }: { sources: unknown }): BacklogSource[] =>
  sources as BacklogSource[];

async function entriesToCompare(tx: Transaction, projectId: string) {
  const orderBy = { id: 'desc' } as const;
  const dismissed = await tx.backlogEntry.findMany({ where: { projectId, dismissed: true } });
  const where = { projectId, dismissed: false };
  const newest = await tx.backlogEntry.findMany({ where, orderBy, take: COMPARED });
  return [...newest, ...dismissed].map((row) => ({ row, wording: wordingOf(row.text) }));
}

/** Whether the run that was started for an entry had finished by then. */
async function wasDoneBy(tx: Transaction, takenBy: string | null, time: Date): Promise<boolean> {
  if (!takenBy) return false;
  const where = { id: takenBy, status: 'done' as const, endedAt: { lte: time } };
  return (await tx.run.count({ where })) > 0;
}

/** What the agents of a run that has ended left for later joins the project's backlog. */
export async function addToBacklog(tx: Transaction, run: LiveRun): Promise<void> {
  const noted = followUpsOf(run);
  if (noted.length === 0) return;
  const { id: runId, projectId } = run;
  const {
    title: runTitle,
    trial,
    createdAt,
  } = await tx.run.findUniqueOrThrow({
    where: { id: runId },
    select: { title: true, trial: true, createdAt: true },
  });
  if (trial) return;
  const entries = await entriesToCompare(tx, projectId);
  for (const each of noted) {
    const source = { ...each, runId, runTitle };
    const wording = wordingOf(each.text);
    const twin = entries.find((entry) => areAlike(entry.wording, wording));
    if (!twin) {
      const data = { projectId, text: each.text, sources: json([source]) };
      entries.push({ row: await tx.backlogEntry.create({ data }), wording });
      continue;
    }
    const others = sourcesOf(twin.row).filter(
      (old) => old.runId !== runId || old.story?.id !== each.story?.id,
    );
    const sources = json([...others, source].slice(-SOURCES_KEPT));
    // What is noted again after it was done is not done.
    const isBack = await wasDoneBy(tx, twin.row.takenBy, createdAt);
    const data = { sources, ...(isBack && { takenBy: null }) };
    twin.row = await tx.backlogEntry.update({ where: { id: twin.row.id }, data });
  }
}

/** Adds to the backlog in the tick that ends a run. */
export async function recordFollowUps(
  tx: Transaction,
  run: LiveRun,
  events: RunEvent[],
): Promise<void> {
  const hasEnded = events.some(
    (event) => event.type === 'status' && ['done', 'cancelled'].includes(event.status),
  );
  if (hasEnded) await addToBacklog(tx, run);
}

/** An entry whose run was cancelled or deleted is open again. */
function stateOf(dismissed: boolean, taker: RunStatus | undefined): BacklogState {
  if (dismissed) return 'dismissed';
  if (taker === undefined || taker === 'cancelled') return 'open';
  return taker === 'done' ? 'done' : 'started';
}

export async function listBacklog({ db }: Control, projectId: string) {
  const rows = await db.backlogEntry.findMany({ where: { projectId }, orderBy: { id: 'desc' } });
  const takers = await db.run.findMany({
    where: { id: { in: [...new Set(rows.flatMap(({ takenBy }) => takenBy ?? []))] } },
    select: { id: true, title: true, status: true },
  });
  const takerById = new Map(takers.map((run) => [run.id, run]));
  return rows.map((row) => {
    const taker = takerById.get(row.takenBy ?? '');
    const state = stateOf(row.dismissed, taker?.status);
    const run = state === 'started' || state === 'done' ? taker : undefined;
    return { id: row.id, text: row.text, sources: sourcesOf(row), state, run };
  });
}

export type BacklogEntry = Awaited<ReturnType<typeof listBacklog>>[number];

/** The entries with these ids, oldest first. */
export async function chosenEntries(
  control: Control,
  projectId: string,
  ids: number[],
): Promise<BacklogEntry[]> {
  const all = await listBacklog(control, projectId);
  const missing = new Set(ids).difference(new Set(all.map(({ id }) => id)));
  if (missing.size === 0) return all.filter(({ id }) => ids.includes(id)).toReversed();
  const list = [...missing].join(', ');
  throw new Refusal(
    say(`The backlog has no entry ${list}.`, `待办中没有条目 ${list}。`),
    'notFound',
  );
}

export async function dismissEntries(
  control: Control,
  projectId: string,
  { ids, dismissed }: { ids: number[]; dismissed: boolean },
): Promise<void> {
  await chosenEntries(control, projectId, ids);
  await control.db.backlogEntry.updateMany({ where: { id: { in: ids } }, data: { dismissed } });
}
