import type { DiffFile, DiffLine } from './parse';

/** Git shows this many lines around a change, so fewer at the end means that the file ends there. */
const GIT_CONTEXT = 3;

/** Unchanged lines that the patch leaves out, by their numbers after the change. */
export interface Gap {
  /** The hunk that follows it. */
  index: number;
  from: number;
  /** Infinite at the end of a file whose length is not known yet. */
  to: number;
  /** What turns a line's number after the change into its number before. */
  shift: number;
  heading: string;
  place: 'start' | 'middle' | 'end';
}

/** How many lines of a gap have been opened from its top and from its bottom. */
export interface Opened {
  top: number;
  bottom: number;
}

export function gapsIn({ hunks, change }: DiffFile): Gap[] {
  const last = hunks.at(-1);
  if (!last || change === 'added' || change === 'deleted') return [];
  const gaps: Gap[] = [];
  let from = 1;
  for (const [index, { before, after, heading }] of hunks.entries()) {
    const shift = before.start - after.start;
    const place = index === 0 ? 'start' : 'middle';
    if (after.start > from) gaps.push({ index, from, to: after.start - 1, shift, heading, place });
    from = after.start + after.count;
  }
  const ending = last.lines.slice(-GIT_CONTEXT);
  if (ending.every(({ kind }) => kind === 'normal') && ending.length === GIT_CONTEXT) {
    const shift = last.before.start + last.before.count - from;
    gaps.push({ index: hunks.length, from, to: Infinity, shift, heading: '', place: 'end' });
  }
  return gaps;
}

function openGap(gap: Gap, { top, bottom }: Opened, source: string[]): (DiffLine[] | Gap)[] {
  const to = Math.min(gap.to, source.length);
  const linesFrom = (first: number, last: number): DiffLine[] =>
    source.slice(first - 1, last).map((text, offset) => ({
      kind: 'normal',
      text,
      before: first + offset + gap.shift,
      after: first + offset,
    }));
  const rest = { ...gap, from: gap.from + top, to: to - bottom };
  if (rest.from > rest.to) return [linesFrom(gap.from, to)];
  return [linesFrom(gap.from, rest.from - 1), rest, linesFrom(rest.to + 1, to)];
}

/** A file from top to bottom: runs of lines, and the gaps that are still closed between them. */
export function withContext(
  file: DiffFile,
  openedIn: (gap: Gap) => Opened,
  source: string[] | undefined,
): (DiffLine[] | Gap)[] {
  const gaps = new Map(gapsIn(file).map((gap) => [gap.index, gap]));
  function above(index: number): (DiffLine[] | Gap)[] {
    const gap = gaps.get(index);
    if (!gap) return [];
    return source ? openGap(gap, openedIn(gap), source) : [gap];
  }
  const hunks = file.hunks.flatMap(({ lines }, index) => [...above(index), lines]);
  return [...hunks, ...above(file.hunks.length)];
}
