import { existsSync } from 'node:fs';
import path from 'node:path';
import { compact, deleteRefs, keepUnder, listRefs, writtenFolder } from '../../git/tidy';
import type { Origin } from '../../model/protocol/job';
import { removeAll } from '../../system/files';
import type { Control } from '../core/control';

const ATTEMPTS = 'refs/attempts/';
const IDS_AT_ONCE = 500;
/** Longer than from fetching a commit to starting a run on it. */
const FETCHED_KEPT_MS = 600_000;

const keeperOf = (runId: string): string => `refs/runs/${runId}`;

/** The refs of the attempts of each of these runs. */
async function attemptRefsByRun(
  { db }: Control,
  refs: string[],
  runIds: Set<string>,
): Promise<Map<string, string[]>> {
  const ids = refs.flatMap((ref) => (ref.startsWith(ATTEMPTS) ? [ref.slice(ATTEMPTS.length)] : []));
  const byRun = new Map<string, string[]>();
  for (let from = 0; from < ids.length; from += IDS_AT_ONCE) {
    const attempts = await db.attempt.findMany({
      where: { id: { in: ids.slice(from, from + IDS_AT_ONCE) }, status: 'ended' },
      select: { id: true, runId: true },
    });
    for (const { id, runId } of attempts) {
      if (runIds.has(runId)) byRun.getOrInsert(runId, []).push(ATTEMPTS + id);
    }
  }
  return byRun;
}

/**
 * Each fetch leaves a ref. While a run is open it may need any of those commits, but one ref for
 * each is enough; otherwise only the newest serves, to keep the next fetch small.
 */
function spareFetches(refs: Map<string, string>, hasOpenRuns: boolean, now: number): string[] {
  const timeOf = (ref: string): number => Number(/^refs\/fetched\/(\d+)-/.exec(ref)?.[1] ?? 0);
  const newestFirst = [...refs]
    .filter(([ref]) => ref.startsWith('refs/fetched/'))
    .sort(([a], [b]) => timeOf(b) - timeOf(a));
  const seen = new Set<string>();
  const spare: string[] = [];
  for (const [ref, commit] of newestFirst) {
    const isSpare = seen.has(commit) || (!hasOpenRuns && seen.size > 0);
    if (isSpare && now - timeOf(ref) > FETCHED_KEPT_MS) spare.push(ref);
    seen.add(commit);
  }
  return spare;
}

/**
 * Leaves an ended run two refs in the project's repository: its branch, and one that keeps its
 * attempts' commits, for its pages. That one goes when the run has `expired`, as its logs do.
 */
export async function tidyRepository(
  control: Control,
  projectId: string,
  expired: Set<string>,
  now: number,
): Promise<void> {
  const repository = control.repositoryOf(projectId);
  if (!existsSync(path.join(repository.gitDir, 'HEAD'))) return;
  const refs = await listRefs(repository, 'refs');
  const runs = await control.db.run.findMany({
    where: { projectId },
    select: { id: true, status: true, trial: true, origin: true },
  });
  const ended = runs.filter(({ status }) => status === 'done' || status === 'cancelled');
  const hasOpenRuns = runs.some(
    (run) => !ended.includes(run) && (!run.trial || run.status === 'running'),
  );

  const folded = await attemptRefsByRun(
    control,
    [...refs.keys()],
    new Set(ended.map(({ id }) => id)),
  );
  for (const { id, origin } of ended) {
    const commits = folded.get(id)?.map((ref) => refs.get(ref) as string);
    const { startCommit } = origin as unknown as Origin;
    if (commits) await keepUnder(repository, keeperOf(id), [startCommit, ...commits]);
  }
  const spare = [
    ...[...folded.values()].flat(),
    ...[...refs.keys()].filter((ref) => ref.startsWith('refs/delivered/')),
    // An open run may be a fork of one that has expired.
    ...(hasOpenRuns ? [] : [...expired].map(keeperOf).filter((ref) => refs.has(ref))),
    ...spareFetches(refs, hasOpenRuns, now),
  ];
  await deleteRefs(repository, spare);
  if (!hasOpenRuns) await removeAll(writtenFolder(repository));
  if (spare.some((ref) => !ref.startsWith('refs/fetched/'))) await compact(repository);
}
