import { applyPatch } from 'diff';
import type { FileChange } from './acts';

/** A change that is given as a unified diff. */
export const patched =
  (diff: string): FileChange['change'] =>
  (old) => {
    const text = applyPatch(old, diff);
    if (text === false) throw new Error('the patch does not fit the file');
    return text;
  };
