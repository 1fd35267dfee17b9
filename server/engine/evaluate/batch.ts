import type { Result } from '../../model/run/node-state';
import type { Merge } from '../../model/run/outcome';

/** A landing's place in the merge queue. */
export interface Place {
  /** The commit that it would merge. */
  head: string;
  isRunning: boolean;
  result?: Result;
}

/** The most landings that one run of the checks stands for. */
const LARGEST_BATCH = 16;

/**
 * A candidate holds all the landings ahead of it, so its pass is theirs too, as long as the queue is
 * still as it was checked. Gives the longest such run of merges from `head`, with that pass.
 */
export function passedBatch(
  queue: Place[],
  head: string,
): { merges: Merge[]; result: Result } | undefined {
  for (const [position, { result }] of [...queue.entries()].toReversed()) {
    if (position === 0 || result?.verdict.kind !== 'passed') continue;
    const merges = result.verdict.merges?.slice(-position - 1) ?? [];
    const isAsChecked =
      merges.length === position + 1 &&
      merges[0]?.onto === head &&
      merges.every((merge, index) => merge.head === queue[index]?.head);
    if (isAsChecked) return { merges, result };
  }
  return undefined;
}

/**
 * The position of the landing to check next, if any. That is the last one, for all that wait. Ahead
 * of a verdict that could not be taken, it is the middle one, which halves the suspects.
 */
export function nextToCheck(queue: Place[]): number | undefined {
  const judged = queue.findIndex(({ result }) => result !== undefined);
  if (judged >= 0) {
    const isSearching = queue.slice(0, judged).some(({ isRunning }) => isRunning);
    return isSearching || judged === 0 ? undefined : Math.floor((judged - 1) / 2);
  }
  const last = Math.min(queue.length, LARGEST_BATCH) - 1;
  return queue.slice(last).some(({ isRunning }) => isRunning) || last < 0 ? undefined : last;
}
