import { ChevronRight, CircleX, Sparkle } from 'lucide-react';
import { say } from '@/server/text/message';
import { Markdown } from '../content/markdown';
import { cn } from '../lib/cn';
import { defineText, useText } from '../lib/text';
import { type Row, type Span, toSpans } from './rows';

const text = defineText({
  failed: say('Failed', '失败'),
  expected: say('Meant to fail', '预期失败'),
});

const COLORS: Record<string, string> = {
  red: 'text-bad',
  green: 'text-good',
  yellow: 'text-warn',
  blue: 'text-[light-dark(#1d5fc4,#7fb2ff)]',
  magenta: 'text-[light-dark(#9a2fb0,#e09bf2)]',
  cyan: 'text-[light-dark(#0b6f7f,#62cfe0)]',
  black: 'text-muted',
};
const DECORATIONS: Record<string, string> = {
  bold: 'font-semibold',
  dim: 'text-muted',
  italic: 'italic',
  underline: 'underline',
};

const Spans = ({ spans }: { spans: Span[] }) =>
  spans.map(({ text: content, color, decorations }, index) => (
    <span
      key={index}
      className={cn(
        decorations.map((each) => DECORATIONS[each]),
        COLORS[color?.split('-').at(-1) ?? ''],
      )}
    >
      {content}
    </span>
  ));

export function LogRow({ row, open, onToggle }: { row: Row; open: boolean; onToggle(): void }) {
  const t = useText(text);
  switch (row.kind) {
    case 'output':
      return (
        <div className="min-h-6 py-0.5 wrap-anywhere whitespace-pre-wrap">
          <Spans spans={row.spans} />
        </div>
      );
    case 'expected':
      return (
        <div
          title={t('expected')}
          className="min-h-6 border-l-2 border-line-strong py-0.5 pl-3 wrap-anywhere whitespace-pre-wrap text-muted"
        >
          {row.text}
        </div>
      );
    case 'harness':
      return (
        <div
          className={cn(
            'py-0.5 font-medium wrap-anywhere whitespace-pre-wrap',
            row.failed ? 'text-bad' : 'text-muted',
          )}
        >
          {row.text}
        </div>
      );
    case 'text':
      return (
        <div className="flex gap-2 pt-0.5 pb-1.5 font-sans">
          <Sparkle className="mt-[3px] size-3.5 text-accent" />
          <Markdown className="text-sm">{row.text}</Markdown>
        </div>
      );
    case 'tool':
      return (
        <>
          <button
            type="button"
            aria-expanded={open}
            onClick={onToggle}
            className="flex h-6 w-full items-center gap-2 text-left -outline-offset-2"
          >
            <ChevronRight className={cn('size-3.5 text-muted', open && 'rotate-90')} />
            <span className={cn('shrink-0 font-semibold', row.failed && 'text-bad')}>
              {row.name}
            </span>
            <span className="truncate text-muted">{row.summary}</span>
            {row.failed && (
              <CircleX role="img" aria-label={t('failed')} className="size-3.5 text-bad" />
            )}
          </button>
          {open && (
            <div className="mb-2 ml-5 divide-y rounded-md border bg-surface wrap-anywhere whitespace-pre-wrap *:p-2">
              {row.input && <div className="text-muted">{row.input}</div>}
              {row.result && (
                <div>
                  <Spans spans={toSpans(row.result)} />
                </div>
              )}
            </div>
          )}
        </>
      );
  }
}
