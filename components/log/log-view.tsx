import { type MouseEvent, memo, useCallback, useState } from 'react';
import type { LogEntry } from '@/server/model/protocol/log';
import { parentPath } from '@/server/model/run/step-path';
import { say } from '@/server/text/message';
import { cn } from '../lib/cn';
import { routes } from '../lib/routes';
import { useStream } from '../lib/stream';
import { type Translate, defineText, useText } from '../lib/text';
import { useTRPCClient } from '../lib/trpc';
import { useUrlState } from '../lib/url-state';
import { LogLines } from './log-lines';
import { LogRow } from './log-row';
import { LogToolbar } from './log-toolbar';
import type { Row } from './rows';
import { StreamNotice } from './stream-notice';
import { Transcript } from './transcript';

const text = defineText({
  log: say('Log', '日志'),
  line: say('Link to line {line}', '链接到第 {line} 行'),
  waiting: say('Waiting for output…', '等待输出…'),
  empty: say('Nothing was logged.', '没有日志。'),
});

interface NumberedRowProps {
  row: Row;
  index: number;
  /** The address of the log, which a line's number is added to. */
  address: string;
  marked: boolean;
  open: boolean;
  onToggle(index: number, open: boolean): void;
  onMark(index: number): void;
  t: Translate<'line'>;
}

const NumberedRow = memo(function NumberedRow({
  row,
  index,
  address,
  marked,
  open,
  onToggle,
  onMark,
  t,
}: NumberedRowProps) {
  const line = String(index + 1);
  function mark(event: MouseEvent<HTMLAnchorElement>): void {
    if (event.currentTarget.pathname !== location.pathname) return;
    event.preventDefault();
    history.replaceState(null, '', event.currentTarget.href);
    onMark(index);
  }
  return (
    <div
      aria-current={marked || undefined}
      className="flex pr-3 hover:bg-hover aria-[current]:bg-warn-soft"
    >
      <a
        href={`${address}&line=${line}`}
        tabIndex={-1}
        aria-label={t('line', { line })}
        onClick={mark}
        className="h-6 min-w-12 shrink-0 px-3 text-right leading-6 text-muted select-none hover:text-accent"
      >
        {line}
      </a>
      <div className="min-w-0 flex-1">
        <LogRow row={row} open={open} onToggle={() => onToggle(index, !open)} />
      </div>
    </div>
  );
});

interface LogViewProps {
  runId: string;
  attempt: { id: string; path: string; status: string };
  /** The reader has begun to work with this log, so it must stay on the page. */
  onUse?(): void;
  className?: string;
}

/** One attempt's log. Give it the attempt's id as its `key`. */
export function LogView({ runId, attempt, onUse, className }: LogViewProps) {
  const t = useText(text);
  const client = useTRPCClient();
  const stream = useStream<LogEntry>((lastEventId, listener) =>
    client.runs.log.subscribe({ runId, attemptId: attempt.id, lastEventId }, listener as never),
  );
  const transcript = useState(() => new Transcript())[0].catchUp(stream.items);
  const linked = Number(useUrlState('line')[0]);
  const [marked, setMarked] = useState(
    Number.isInteger(linked) && linked > 0 ? linked - 1 : undefined,
  );
  const [pin, setPin] = useState<number | 'end' | undefined>(
    marked ?? (attempt.status === 'ended' ? undefined : 'end'),
  );
  const [toggled, setToggled] = useState<Record<number, boolean>>({});
  const toggle = useCallback((index: number, open: boolean) => {
    setPin(undefined);
    setToggled((now) => ({ ...now, [index]: open }));
  }, []);
  const mark = useCallback((index: number) => {
    setMarked(index);
    setPin(undefined);
  }, []);
  const address = routes.step(
    runId,
    attempt.path.includes('/') ? parentPath(attempt.path) : attempt.path,
    { attempt: attempt.id, tab: 'log' },
  );

  return (
    <div
      onFocus={onUse}
      onPointerDown={onUse}
      className={cn(
        'flex h-[max(24rem,calc(100dvh-21rem))] min-w-0 flex-col overflow-hidden rounded-lg border bg-subtle',
        className,
      )}
    >
      <LogToolbar
        transcript={transcript}
        name={attempt.path.replaceAll('/', '-')}
        following={pin === 'end'}
        onFollow={(following) => setPin(following ? 'end' : undefined)}
        onJump={(index) => {
          setMarked(index);
          setPin(index);
        }}
      />
      <StreamNotice stream={stream} className="rounded-none" />
      <LogLines
        label={t('log')}
        count={transcript.length}
        pin={pin}
        onLeave={() => setPin(undefined)}
        empty={
          <p className="p-4 font-sans text-sm text-muted">
            {t(stream.state === 'ended' ? 'empty' : 'waiting')}
          </p>
        }
      >
        {(index) => {
          const row = transcript.at(index);
          const isMarked = index === marked;
          return (
            row && (
              <NumberedRow
                key={index}
                {...{ row, index, address, t }}
                marked={isMarked}
                open={toggled[index] ?? isMarked}
                onToggle={toggle}
                onMark={mark}
              />
            )
          );
        }}
      </LogLines>
    </div>
  );
}
