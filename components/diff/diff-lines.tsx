import { Fragment, type ReactNode, useState } from 'react';
import type { Anchor } from '@/server/model/people/anchor';
import { say } from '@/server/text/message';
import { NewComment } from '../comments/composer';
import { ThreadCard } from '../comments/thread-card';
import { useThreads } from '../comments/threads';
import { cn } from '../lib/cn';
import { defineText, useText } from '../lib/text';
import { Lazily } from '../ui/lazily';
import type { DiffFile, DiffLine } from './parse';
import { SourceLine } from './source-line';

const text = defineText({
  after: say('Comment on line {line}', '评论第 {line} 行'),
  before: say('Comment on removed line {line}', '评论已删除的第 {line} 行'),
  range: say('Shift-click for several lines', '按住 Shift 点击可选择多行'),
});

const LOOKS = {
  add: 'bg-good-soft',
  del: 'bg-bad-soft',
  normal: '',
  hunk: 'bg-subtle py-0.5 text-muted',
};
const SIGNS = { add: '+', del: '−', normal: '', hunk: '' };

type LinesAnchor = Extract<Anchor, { kind: 'lines' }>;

const Numbers = ({ line }: { line: DiffLine }) => (
  <>
    <span className="w-11 max-sm:w-auto max-sm:min-w-7">{line.before}</span>
    <span className="w-11 max-sm:w-auto max-sm:min-w-7">{line.after}</span>
  </>
);
const GUTTER = 'flex shrink-0 pr-2 text-right text-muted select-none';

export const Line = ({
  line,
  file,
  gutter,
  selected,
}: {
  line: DiffLine;
  file?: string;
  gutter?: ReactNode;
  selected?: boolean;
}) => (
  <div className={cn('flex font-mono text-xs/6', LOOKS[line.kind], selected && 'bg-warn-soft')}>
    {gutter ?? (
      <span className={GUTTER}>
        <Numbers line={line} />
      </span>
    )}
    <span className="w-4 shrink-0 pl-1 text-muted select-none">{SIGNS[line.kind]}</span>
    <span className="min-w-0 pr-2 wrap-anywhere whitespace-pre-wrap">
      {file && line.kind !== 'hunk' ? <SourceLine file={file} text={line.text} /> : line.text}
    </span>
  </div>
);

export const LINE_HEIGHT = 24;

/** Any number of lines. Those far from view are neither drawn nor laid out. */
export const ManyLines = ({
  lines,
  children,
}: {
  lines: DiffLine[];
  children(line: DiffLine, index: number): ReactNode;
}) => (
  <Lazily items={lines} batch={40} heightOf={() => LINE_HEIGHT}>
    {(batch, start) => (
      <div
        style={
          start > 0
            ? {
                contentVisibility: 'auto',
                containIntrinsicHeight: `auto ${batch.length * LINE_HEIGHT}px`,
              }
            : undefined
        }
      >
        {batch.map(children)}
      </div>
    )}
  </Lazily>
);

/** A file's lines, each of which takes comments by a click on its number. */
export function DiffLines({
  file,
  place: { runId, path, head },
}: {
  file: DiffFile;
  place: { runId: string; path: string; head: string };
}) {
  const t = useText(text);
  const [draft, setDraft] = useState<LinesAnchor>();
  const [words, setWords] = useState('');
  const threads = useThreads(runId).filter(
    ({ anchor }) => anchor.kind === 'lines' && anchor.file === file.name && anchor.head === head,
  );
  const covers = ({ side, from, to }: LinesAnchor, line: DiffLine): boolean =>
    (line[side] ?? 0) >= from && (line[side] ?? 0) <= to;
  const endsAt = (anchor: Anchor, line: DiffLine): boolean =>
    anchor.kind === 'lines' && line[anchor.side] === anchor.to;

  function choose(side: LinesAnchor['side'], number: number, extend: boolean): void {
    const ends = extend && draft?.side === side ? [draft.from, draft.to, number] : [number];
    setDraft({
      kind: 'lines',
      file: file.name,
      head,
      side,
      from: Math.min(...ends),
      to: Math.max(...ends),
    });
  }

  function close(): void {
    setDraft(undefined);
    setWords('');
  }

  return (
    <div className="border-t">
      <ManyLines lines={file.lines}>
        {(line, index) => {
          const side = line.kind === 'del' ? 'before' : 'after';
          const number = line[side];
          const here = threads.filter(({ anchor }) => endsAt(anchor, line));
          const drafted = draft && endsAt(draft, line) ? draft : undefined;
          const gutter =
            number === undefined ? undefined : (
              <button
                type="button"
                aria-label={t(side, { line: number })}
                title={t('range')}
                onClick={({ shiftKey }) => choose(side, number, shiftKey)}
                className={cn(GUTTER, '-outline-offset-2 hover:bg-accent-soft hover:text-accent')}
              >
                <Numbers line={line} />
              </button>
            );
          return (
            <Fragment key={index}>
              <Line
                line={line}
                file={file.name}
                gutter={gutter}
                selected={draft && covers(draft, line)}
              />
              {(here.length > 0 || drafted) && (
                <div className="flex flex-col gap-2 border-y bg-subtle p-3 *:max-w-2xl">
                  {here.map((thread) => (
                    <ThreadCard key={thread.id} runId={runId} thread={thread} />
                  ))}
                  {drafted && (
                    <NewComment
                      runId={runId}
                      path={path}
                      anchor={drafted}
                      quote={file.lines
                        .filter((each) => covers(drafted, each))
                        .map((each) => each.text)
                        .join('\n')}
                      kept={[words, setWords]}
                      onClose={close}
                    />
                  )}
                </div>
              )}
            </Fragment>
          );
        }}
      </ManyLines>
    </div>
  );
}
