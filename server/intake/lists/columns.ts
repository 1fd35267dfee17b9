import { type Field, fieldNamed } from './vocabulary';

/** The positions of each field's columns, the likeliest first. */
export type Columns = Partial<Record<Field, number[]>>;

export function columnsOf(header: string[]): Columns {
  const named = header.flatMap((cell, index) => {
    const name = fieldNamed(cell);
    return name ? [{ ...name, index }] : [];
  });
  const columns: Columns = {};
  for (const { field, index } of named.sort((a, b) => a.rank - b.rank)) {
    (columns[field] ??= []).push(index);
  }
  return columns;
}

/** A row's filled cells for a field. */
export const cellsOf =
  (columns: Columns, row: string[]) =>
  (field: Field): string[] =>
    (columns[field] ?? []).map((index) => row[index]?.trim() ?? '').filter(Boolean);
