import Papa from 'papaparse';
import { isTableRule } from '../../text/markdown';
import { refusalAt, rowOf } from '../location';
import { ROWS_ABOVE_HEADER, findHeader, readBacklog } from './backlog';
import type { DraftList } from './draft';
import { unfenced } from './fenced';

const SEPARATORS = [',', ';', '\t', '|', '，', '；'];

export const isNamedAsTable = (name: string): boolean => /\.[ct]sv$/i.test(name);

/**
 * A sentence can read like a header, so a file that is not named as a table must also be shaped
 * like one.
 */
function isShapedAsTable(rows: string[][], header: number): boolean {
  const body = rows.slice(header + 1).filter((row) => row.some((cell) => cell.trim()));
  const isMarkdown = isTableRule(body[0]?.join('|') ?? '');
  return (
    !isMarkdown &&
    body.length > 0 &&
    body.filter((row) => row.length === rows[header]?.length).length >= 0.8 * body.length
  );
}

export function readCsv(name: string, given: string): DraftList | undefined {
  // A fence further down is within a story's description.
  const text = given.trimStart().startsWith('```') ? unfenced(given) : given;
  for (const delimiter of SEPARATORS) {
    const options = { delimiter, newline: '\n' } as const;
    const header = findHeader(
      Papa.parse<string[]>(text.slice(0, 100_000), { ...options, preview: ROWS_ABOVE_HEADER }).data,
    );
    if (!header) continue;
    // The parser sees a quote only right behind a separator, and people type `a, "b, c"`.
    const isSpaced = text.split('\n', ROWS_ABOVE_HEADER)[header.index]?.includes(`${delimiter} `);
    const { data, errors } = Papa.parse<string[]>(
      isSpaced ? text.replaceAll(`${delimiter} "`, `${delimiter}"`) : text,
      options,
    );
    if (!isNamedAsTable(name) && !isShapedAsTable(data, header.index)) continue;
    const [fault] = errors;
    if (fault) {
      throw refusalAt(
        rowOf(name, (fault.row ?? 0) + 1),
        'A quote is not closed here. Within quoted text, write a quote twice.',
        '这里的引号没有闭合。引号内的引号请写两次。',
      );
    }
    return readBacklog(name, data, 'backlog-csv');
  }
  return undefined;
}
