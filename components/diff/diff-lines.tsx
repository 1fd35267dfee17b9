import { Fragment, useState } from 'react';
import type { Anchor } from '@/server/model/people/anchor';
import { say } from '@/server/text/message';
import { NewComment } from '../comments/composer';
import { ThreadCard } from '../comments/thread-card';
import { useThreads } from '../comments/threads';
import { cn } from '../lib/cn';
import { defineText, useText } from '../lib/text';
import { ErrorNotice } from '../ui/notice';
import type { Gap } from './context';
import { GapRow } from './gap-row';
import { GUTTER, Line, ManyRows, Numbers, type Side } from './line';
import { type DiffFile, type DiffLine, type Pair, sideBySide } from './parse';
import { useContextLines } from './use-context';

const text = defineText({
  after: say('Comment on line {line}', '评论第 {line} 行'),
  before: say('Comment on removed line {line}', '评论已删除的第 {line} 行'),
  range: say('Shift-click for several lines', '按住 Shift 点击可选择多行'),
});

type LinesAnchor = Extract<Anchor, { kind: 'lines' }>;

/** The step that comments belong to, and the commit that the diff ends at. */
export interface DiffPlace {
  runId: string;
  path: string;
  head: string;
}

const covers = ({ side, from, to }: LinesAnchor, line: DiffLine): boolean =>
  (line[side] ?? 0) >= from && (line[side] ?? 0) <= to;

const endsAt = (anchor: Anchor, line: DiffLine): boolean =>
  anchor.kind === 'lines' && line[anchor.side] === anchor.to;

interface DiffLinesProps {
  file: DiffFile;
  place: DiffPlace;
  isSplit: boolean;
}

/** A file's lines, each of which takes comments by a click on its number. */
export function DiffLines({ file, place, isSplit }: DiffLinesProps) {
  const t = useText(text);
  const { runId, path, head } = place;
  const [draft, setDraft] = useState<LinesAnchor>();
  const [words, setWords] = useState('');
  const threads = useThreads(runId).filter(
    ({ anchor }) => anchor.kind === 'lines' && anchor.file === file.name && anchor.head === head,
  );
  const commented = threads.flatMap(({ anchor }) =>
    anchor.kind === 'lines' && anchor.side === 'after' ? anchor.to : [],
  );
  const { parts, open, error } = useContextLines(file, place, commented);

  function choose(side: Side, number: number, extend: boolean): void {
    const ends = extend && draft?.side === side ? [draft.from, draft.to, number] : [number];
    const range = { from: Math.min(...ends), to: Math.max(...ends) };
    setDraft({ kind: 'lines', file: file.name, head, side, ...range });
  }

  function close(): void {
    setDraft(undefined);
    setWords('');
  }

  const quoteOf = (anchor: LinesAnchor): string =>
    parts
      .flatMap((part) => (Array.isArray(part) ? part.filter((line) => covers(anchor, line)) : []))
      .map((line) => line.text)
      .join('\n');

  function drawLine(line: DiffLine | undefined, column?: Side) {
    if (!line) return <div className="bg-subtle" />;
    const side = line.kind === 'del' ? 'before' : 'after';
    const number = line[side] ?? 0;
    const gutter = (
      <button
        type="button"
        aria-label={t(side, { line: number })}
        title={t('range')}
        onClick={({ shiftKey }) => choose(side, number, shiftKey)}
        className={cn(GUTTER, '-outline-offset-2 hover:bg-accent-soft hover:text-accent')}
      >
        <Numbers line={line} side={column} />
      </button>
    );
    const isSelected = draft && covers(draft, line);
    return <Line line={line} file={file.name} gutter={gutter} selected={isSelected} />;
  }

  function drawComments(lines: (DiffLine | undefined)[]) {
    const endsHere = (anchor: Anchor): boolean =>
      lines.some((line) => line && endsAt(anchor, line));
    const here = threads.filter(({ anchor }) => endsHere(anchor));
    const drafted = draft && endsHere(draft) ? draft : undefined;
    if (here.length === 0 && !drafted) return null;
    return (
      <div className="flex flex-col gap-2 border-y bg-subtle p-3 *:max-w-2xl">
        {here.map((thread) => (
          <ThreadCard key={thread.id} runId={runId} thread={thread} />
        ))}
        {drafted && (
          <NewComment
            runId={runId}
            path={path}
            anchor={drafted}
            quote={quoteOf(drafted)}
            kept={[words, setWords]}
            onClose={close}
          />
        )}
      </div>
    );
  }

  function drawRow(row: Gap | Pair | DiffLine) {
    if ('place' in row) {
      return <GapRow key={`gap ${row.index}`} gap={row} onOpen={(more) => open(row, more)} />;
    }
    if ('kind' in row) {
      return (
        <Fragment key={`${row.before} ${row.after}`}>
          {drawLine(row)}
          {drawComments([row])}
        </Fragment>
      );
    }
    return (
      <Fragment key={`${row.before?.before} ${row.after?.after}`}>
        <div className="grid grid-cols-2 divide-x">
          {drawLine(row.before, 'before')}
          {drawLine(row.after, 'after')}
        </div>
        {drawComments([row.before, row.after])}
      </Fragment>
    );
  }

  // A file that is all new, or all gone, would leave half of the page empty.
  const hasTwoSides = isSplit && file.change !== 'added' && file.change !== 'deleted';
  const rows = parts.flatMap<Gap | Pair | DiffLine>((part) =>
    Array.isArray(part) && hasTwoSides ? sideBySide(part) : part,
  );
  return (
    <>
      <ErrorNotice error={error} />
      <ManyRows rows={rows}>{drawRow}</ManyRows>
    </>
  );
}
