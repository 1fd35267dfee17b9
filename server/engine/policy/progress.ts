import type { Note } from '../../model/run/note';

/** A fault that survives this many rounds is not being mended. */
const ROUNDS_ALLOWED = 3;
const STRONGER_ROUNDS = 2;

export type Progress =
  | { kind: 'moving' }
  | { kind: 'needsStronger' }
  | { kind: 'stalled'; fault: string; rounds: number };

/** `earlier` holds the notes of the failures since a person last stepped in, oldest first. */
export function judgeProgress(faults: string[], earlier: Note[], hasStronger: boolean): Progress {
  const roundsOf = (fault: string): number =>
    earlier.length - earlier.findLastIndex((note) => !note.faults?.includes(fault));
  const [fault] = faults.toSorted((a, b) => roundsOf(b) - roundsOf(a));
  if (fault === undefined || roundsOf(fault) < ROUNDS_ALLOWED) return { kind: 'moving' };
  const rounds = roundsOf(fault);
  return hasStronger && rounds < ROUNDS_ALLOWED + STRONGER_ROUNDS
    ? { kind: 'needsStronger' }
    : { kind: 'stalled', fault, rounds };
}
