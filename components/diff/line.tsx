import type { ReactNode } from 'react';
import { cn } from '../lib/cn';
import { Lazily } from '../ui/lazily';
import type { DiffLine } from './parse';
import { SourceLine } from './source-line';

export const LINE_HEIGHT = 22;

const LOOKS = {
  add: 'bg-good-soft [--changed:color-mix(in_oklab,var(--color-good)_18%,transparent)]',
  del: 'bg-bad-soft [--changed:color-mix(in_oklab,var(--color-bad)_18%,transparent)]',
  normal: '',
};
const SIGNS = { add: '+', del: '−', normal: '' };

export type Side = 'before' | 'after';

export const GUTTER = 'flex shrink-0 pr-2 text-right text-muted select-none';

/** Both of a line's numbers, or in a split view that of one side. A phone has room for one. */
export function Numbers({ line, side }: { line: DiffLine; side?: Side }) {
  if (side) return <span className="w-11">{line[side]}</span>;
  return (
    <>
      <span className="w-11 max-sm:hidden">{line.before}</span>
      <span className="w-11 max-sm:hidden">{line.after}</span>
      <span className="min-w-8 sm:hidden">{line.after ?? line.before}</span>
    </>
  );
}

interface LineProps {
  line: DiffLine;
  file?: string;
  gutter?: ReactNode;
  selected?: boolean;
}

export const Line = ({ line, file, gutter, selected }: LineProps) => (
  <div
    className={cn(
      'flex min-w-0 font-mono text-xs/5.5',
      LOOKS[line.kind],
      selected && 'bg-warn-soft',
    )}
  >
    {gutter ?? (
      <span className={GUTTER}>
        <Numbers line={line} />
      </span>
    )}
    <span className="w-4 shrink-0 pl-1 text-muted select-none">{SIGNS[line.kind]}</span>
    <span className="min-w-0 pr-2 wrap-anywhere whitespace-pre-wrap">
      <SourceLine file={file} text={line.text} counterpart={line.counterpart} />
    </span>
  </div>
);

/** Any number of rows. Those far from view are neither drawn nor laid out. */
export const ManyRows = <Row,>({
  rows,
  children,
}: {
  rows: Row[];
  children(row: Row, index: number): ReactNode;
}) => (
  <Lazily items={rows} batch={40} heightOf={() => LINE_HEIGHT}>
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
