import { type Line, isTableRule, tableCells } from '../../text/markdown';
import { lineOf } from '../location';
import { type Columns, cellsOf, columnsOf } from './columns';
import type { Draft } from './draft';
import { OUT_OF_SCOPE, readStoryName, withoutEmphasis } from './story-names';
import { splitCriteria } from './vocabulary';

export interface Row {
  draft: Draft;
  line: number;
  /** The line of its table's header. */
  table: number;
  /** It can stand for a story by itself, and does more than refer to one. */
  defines: boolean;
}

function readRow(
  name: string,
  line: Line,
  columns: Columns,
  underStories: boolean,
): Omit<Row, 'table'> | undefined {
  const row = tableCells(line.text);
  const names = row.slice(0, 3).map(readStoryName);
  const position = names.findIndex(
    (story, index) =>
      story?.format === 'md-stories' &&
      (index === 0 || columns.id?.includes(index) || /^[\W\d]*$/.test(row[0] ?? '')),
  );
  const idColumn = position >= 0 ? position : (columns.id?.[0] ?? 0);
  const cell = withoutEmphasis(row[idColumn] ?? '');
  const story =
    names[idColumn] ??
    (/^\d+(?:\.\d+)*$/.test(cell)
      ? { format: 'other', id: cell, title: '', status: undefined }
      : undefined);
  if (!story || columns.dependsOn?.includes(idColumn)) return undefined;

  const others = row.with(idColumn, '');
  const cells = cellsOf(columns, others);
  const known = new Set(Object.values(columns).flat());
  const spare = others.filter((text, index) => text && !known.has(index));
  const unnamed = spare.filter((text) => /[\p{L}\p{N}]/u.test(text));
  const worded = [
    story.title,
    ...cells('title'),
    ...cells('story'),
    ...cells('description'),
  ].filter(Boolean);
  // `| US-1 | As a buyer | I want to pay | so that… |` spreads one sentence over columns of its
  // own.
  const [title = '', ...rest] = worded.length > 0 ? [...worded, ...unnamed] : [unnamed.join(' · ')];
  const draft = {
    id: story.id,
    title: withoutEmphasis(title),
    description: rest.join('\n\n'),
    criteria: splitCriteria(cells('criteria').join('\n')),
    priority: cells('priority')[0],
    // In a table that only ticks stories off, the tick may mean "covered" or "reviewed".
    status:
      cells('status')[0] ??
      story.status ??
      (columns.status || worded.length === 0
        ? undefined
        : spare.find((text) => /^✅\s*(?:done|已?完成)?$/i.test(text))),
    needs: columns.dependsOn && cells('dependsOn').join(', '),
    source: line.text.trim(),
    place: lineOf(name, line.number),
  };
  const defines =
    story.format === 'md-stories'
      ? worded.length > 0 || underStories
      : underStories && worded.length > 0 && draft.criteria.length > 0 && !/^N?FR/.test(story.id);
  return { draft, line: line.number, defines: defines && title !== '' };
}

/** Every table row that is about one story. */
export function readRows(name: string, lines: Line[]): Row[] {
  const rows: Row[] = [];
  let above: { level: number; title: string }[] = [];
  let table: { line: number; columns: Columns } | undefined;
  for (const [index, line] of lines.entries()) {
    const { heading, literal, text } = line;
    if (heading) above = [...above.filter(({ level }) => level < heading.level), heading];
    if (literal || heading || (text.trim() && !text.includes('|'))) table = undefined;
    else if (isTableRule(lines[index + 1]?.text ?? '')) {
      table = { line: line.number, columns: columnsOf(tableCells(text)) };
    } else if (
      table &&
      text.trim() &&
      !isTableRule(text) &&
      !above.some(({ level, title }) => level > 1 && OUT_OF_SCOPE.test(title))
    ) {
      const row = readRow(
        name,
        line,
        table.columns,
        above.some(({ title }) => /stories|backlog|用户故事/i.test(title)),
      );
      if (row) rows.push({ ...row, table: table.line });
    }
  }
  return rows;
}
