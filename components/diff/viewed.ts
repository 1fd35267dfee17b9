import { useStored } from '../lib/stored';
import type { DiffFile } from './parse';

export interface Viewed {
  has(file: DiffFile): boolean;
  set(file: DiffFile, isViewed: boolean): void;
}

const markOf = ({ name, version }: DiffFile): string => `${version} ${name}`;

/** The files of a run that the reader has marked. A mark lapses when its file changes again. */
export function useViewed(runId: string): Viewed {
  const [stored, store] = useStored(`viewed ${runId}`);
  const marks = new Set(stored?.split('\0'));
  return {
    has: (file) => marks.has(markOf(file)),
    set(file, isViewed) {
      const others = [...marks].filter((mark) => mark !== markOf(file));
      store((isViewed ? [...others, markOf(file)] : others).join('\0'));
    },
  };
}
