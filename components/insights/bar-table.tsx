import type { ReactNode } from 'react';
import { cn } from '../lib/cn';

export interface Column<Row> {
  title: string;
  value(row: Row): number | null;
  format(value: number, row: Row): string;
  /** What a full bar stands for; by default the largest value. */
  full?: number;
}

/** A bar chart for each column, with its figures, so that it reads as a table too. An empty column is left out. */
export function BarTable<Row>({
  title,
  rows,
  name,
  columns,
}: {
  title: string;
  rows: Row[];
  name(row: Row): ReactNode;
  columns: Column<NoInfer<Row>>[];
}) {
  const known = columns.filter((column) => rows.some((row) => column.value(row) !== null));
  const scaled = known.map((column) => ({
    ...column,
    full: column.full ?? Math.max(...rows.map((row) => column.value(row) ?? 0)),
  }));
  return (
    <div tabIndex={0} className="overflow-x-auto rounded-lg border bg-surface">
      <table
        className="w-full table-fixed text-left"
        style={{ minWidth: `${8 + 6 * known.length}rem` }}
      >
        <thead className="text-xs text-muted">
          <tr>
            {[title, ...known.map((column) => column.title)].map((heading) => (
              <th key={heading} scope="col" className="px-3 py-2 font-medium first:w-1/3">
                {heading}
              </th>
            ))}
          </tr>
        </thead>
        <tbody>
          {rows.map((row, index) => (
            <tr key={index} className="border-t">
              <th scope="row" className="truncate px-3 py-2 font-medium">
                {name(row)}
              </th>
              {scaled.map(({ title: key, value, format, full }) => {
                const amount = value(row);
                return (
                  <td key={key} className="px-3 py-2 text-xs tabular-nums">
                    {amount === null ? <span className="text-muted">–</span> : format(amount, row)}
                    <div
                      aria-hidden
                      className={cn('mt-1 h-1.5 rounded-full', amount !== null && 'bg-hover')}
                    >
                      <div
                        className="h-full rounded-full bg-accent-solid"
                        style={{ width: `${(100 * (amount ?? 0)) / (full || 1)}%` }}
                      />
                    </div>
                  </td>
                );
              })}
            </tr>
          ))}
        </tbody>
      </table>
    </div>
  );
}
