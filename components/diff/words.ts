import { diffWordsWithSpace } from 'diff';

export type Span = [start: number, end: number];

const LONGEST_COMPARED = 2000;
const MOST_EDITS = 80;
/** With less in common the line was rewritten, and marks would only be noise. */
const LEAST_SHARED = 0.4;

/** The stretches of a line that its counterpart lacks. */
export function changedWords(text: string, counterpart: string): Span[] {
  const longest = Math.max(text.trim().length, counterpart.trim().length);
  if (longest > LONGEST_COMPARED) return [];
  const parts = diffWordsWithSpace(counterpart, text, { maxEditLength: MOST_EDITS }) ?? [];
  const spans: Span[] = [];
  let shared = 0;
  let start = 0;
  for (const { value, added, removed } of parts) {
    if (removed) continue;
    const end = start + value.length;
    const previous = spans.at(-1);
    if (!added) shared += value.trim().length;
    else if (previous && text.slice(previous[1], start).trim() === '') previous[1] = end;
    else spans.push([start, end]);
    start = end;
  }
  return shared >= longest * LEAST_SHARED ? spans : [];
}
