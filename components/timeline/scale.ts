export interface Interval {
  from: number;
  to: number;
}

/**
 * An idle stretch takes at most this share of the working time, or a night at a gate would leave no
 * room for the work.
 */
const MAX_GAP_SHARE = 0.02;

/** Places moments from 0 to 1. `gaps` are the idle stretches that were shortened. */
export function timeScale(intervals: Interval[]): {
  at(time: number): number;
  busy: number;
  gaps: Interval[];
} {
  const stretches: Interval[] = [];
  for (const { from, to } of intervals.toSorted((a, b) => a.from - b.from)) {
    const last = stretches.at(-1);
    if (last && from <= last.to) last.to = Math.max(last.to, to);
    else stretches.push({ from, to });
  }
  const busy = stretches.reduce((sum, { from, to }) => sum + to - from, 0);
  const longest = busy * MAX_GAP_SHARE;
  const gaps = stretches
    .slice(1)
    .map(({ from }, index) => ({ from: stretches[index]?.to ?? from, to: from }))
    .filter(({ from, to }) => to - from > longest);
  const start = stretches[0]?.from ?? 0;
  const shortened = (time: number): number =>
    time -
    start -
    gaps.reduce((sum, { from, to }) => sum + Math.max(0, Math.min(time, to) - from - longest), 0);
  const length = shortened(stretches.at(-1)?.to ?? 0) || 1;
  return { at: (time) => shortened(time) / length, busy, gaps };
}
