import { useQuery } from '@tanstack/react-query';
import { useMemo, useState } from 'react';
import { useTRPC } from '../lib/trpc';
import { type Gap, type Opened, gapsIn, withContext } from './context';
import type { DiffFile } from './parse';

const CLOSED: Opened = { top: 0, bottom: 0 };
const OPEN: Opened = { top: Infinity, bottom: 0 };

const toLines = (source: string): string[] => source.split('\n');

/**
 * A file's lines with as much context as the reader has opened. A gap that holds one of the
 * `commented` lines starts open.
 */
export function useContextLines(
  file: DiffFile,
  { runId, head }: { runId: string; head: string },
  commented: number[],
) {
  const [opened, setOpened] = useState(new Map<number, Opened>());
  const gaps = useMemo(() => gapsIn(file), [file]);
  const hasComment = ({ from, to }: Gap): boolean =>
    commented.some((line) => line >= from && line <= to);
  const source = useQuery(
    useTRPC().review.source.queryOptions(
      { runId, commit: head, file: file.name },
      { staleTime: 'static', select: toLines, enabled: opened.size > 0 || gaps.some(hasComment) },
    ),
  );
  const openedIn = (gap: Gap): Opened => opened.get(gap.index) ?? (hasComment(gap) ? OPEN : CLOSED);

  function open(gap: Gap, { top = 0, bottom = 0 }: Partial<Opened>): void {
    const now = opened.get(gap.index) ?? CLOSED;
    setOpened(new Map(opened).set(gap.index, { top: now.top + top, bottom: now.bottom + bottom }));
    if (source.isError) void source.refetch();
  }

  return { parts: withContext(file, openedIn, source.data), open, error: source.error };
}
