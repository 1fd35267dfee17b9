import { type Message, say } from '../../text/message';
import { at, refusalAt, rowOf } from '../location';
import type { Content } from '../reading';
import { type Columns, cellsOf, columnsOf } from './columns';
import { type Draft, type DraftList, hasDependencyField, titleFrom, withIds } from './draft';
import { withoutHtml } from './html-cell';
import { splitCriteria, statusIn } from './vocabulary';

export const ROWS_ABOVE_HEADER = 30;

const NOT_A_STORY = /^(?:epic|initiative|theme|sub-?\s?task|史诗|长篇故事|子任务)$/i;
/** In Azure Boards a feature holds stories, and a task is a part of one. */
const AZURE = {
  header: /^work\W*item\W*type$/i,
  story: /^(?:user story|product backlog item|requirement|issue|用户情景)$/i,
  other: /^(?:feature|task|test (?:case|plan|suite)|功能|任务)$/i,
};
const LEADING_ID =
  /^\[?([A-Z][A-Z\d]{0,15}(?:-[A-Z]{1,15})?-\d+(?:\.\d+)*[a-z]?)\]?[\s:：.–—-]+(\S[^]*)$/;
const LABEL_IN_TEXT =
  /(?<=^|[\s.;。；*])(AC|Acceptance [Cc]riteria|验收标准|Depends(?: [Oo]n)?|Dependencies|Blocked [Bb]y|依赖|Docs|Notes?)\*{0,2}[:：]\*{0,2}/;

/** The row that names the most fields, a story's words among them. */
export function findHeader(rows: string[][]): { index: number; columns: Columns } | undefined {
  const candidates = rows
    .slice(0, ROWS_ABOVE_HEADER)
    .map((row, index) => ({ index, columns: columnsOf(row) }));
  const fields = ({ columns }: { columns: Columns }): number => Object.keys(columns).length;
  return candidates
    .filter(
      (each) =>
        fields(each) > 1 && (each.columns.title ?? each.columns.story ?? each.columns.description),
    )
    .sort((a, b) => fields(b) - fields(a))[0];
}

/**
 * Jira has no columns for criteria or dependencies, so people label them within the description.
 */
function labelledIn(description: string, label: RegExp): string | undefined {
  const parts = description.split(LABEL_IN_TEXT);
  const index = parts.findIndex((part, position) => position % 2 === 1 && label.test(part));
  return index < 0 ? undefined : parts[index + 1]?.trim();
}

function draftOf(columns: Columns, row: string[], place: Message): Draft {
  const cells = cellsOf(columns, row);
  const [heading, ...words] = [
    ...cells('title').slice(0, 1),
    ...cells('story').slice(0, 1),
    ...cells('description'),
  ];
  const name = cells('title')[0] ?? titleFrom(heading ?? '');
  const description = (name === heading ? words : [heading, ...words]).join('\n\n');
  const [, id = cells('id')[0] ?? '', title = name] =
    (columns.id ? null : LEADING_ID.exec(name)) ?? [];
  return {
    id,
    title: title.replace(/\s+/g, ' '),
    description,
    criteria: splitCriteria(
      cells('criteria').join('\n') || (labelledIn(description, /^(?:A|验)/) ?? ''),
    ),
    priority: cells('priority')[0],
    status: statusIn(cells),
    duplicateOf: cells('duplicateOf')[0],
    dependsOn: columns.dependsOn && cells('dependsOn'),
    needs: labelledIn(description, /^(?:Dep|B|依)/)?.split(/\n|\.\s|。/, 1)[0],
    place,
  };
}

/** The rows of a CSV file or of one sheet. Epics and subtasks are no stories. */
export function readBacklog(name: string, rows: string[][], format: string): DraftList | undefined {
  const header = findHeader(rows);
  if (!header) return undefined;
  const names = rows[header.index] ?? [];
  const typesOf = (row: string[]): string[] => cellsOf(header.columns, row)('type');
  const isAzure = names.some((cell) => AZURE.header.test(cell.trim()));
  const isTree = isAzure && rows.flatMap(typesOf).some((type) => AZURE.story.test(type));
  const drafts: Draft[] = [];
  const notices: Message[] = [];
  for (const [index, row] of rows.entries()) {
    const filled = row.filter((cell) => cell.trim());
    if (index <= header.index || filled.length === 0 || row.join() === names.join()) continue;
    const place = rowOf(name, index + 1);
    if (row.slice(names.length).some((cell) => cell.trim())) {
      throw refusalAt(
        place,
        'This row has more cells than the header. Put quotes around text that holds the separator.',
        '这一行的单元格比表头多。请给含有分隔符的文字加上引号。',
      );
    }
    const plain = row.map((cell) => withoutHtml(cell, isAzure));
    const draft = draftOf(header.columns, plain, place);
    const kind = typesOf(row).find(
      (type) => NOT_A_STORY.test(type) || (isTree && AZURE.other.test(type)),
    );
    const above = drafts.at(-1);
    // Where a story's cells are merged over several rows, the later ones hold only criteria.
    if (above && !draft.id && !draft.title && draft.criteria.length > 0) {
      above.criteria.push(...draft.criteria);
      continue;
    }
    const isRemark =
      !draft.title ||
      (filled.length === 1 && /^(?:#|(?:total|合计|总计)(?:\W|$))/i.test(draft.title));
    const words = titleFrom(draft.title || filled.join(' '));
    if (kind) {
      notices.push(
        at(
          place,
          say(
            `"${words}" is of the type ${kind}, and is not a story.`,
            `“${words}”的类型是 ${kind}，不作为故事。`,
          ),
        ),
      );
    } else if (isRemark) {
      notices.push(
        at(
          place,
          say(
            `"${words}" was not read as a story: it has no title.`,
            `“${words}”没有标题，未作为故事读取。`,
          ),
        ),
      );
    } else drafts.push(draft);
  }
  if (drafts.length === 0) {
    throw refusalAt(
      name,
      'There is a header, but the list of stories is empty.',
      '有表头，但故事列表为空。',
    );
  }
  return {
    format,
    drafts: withIds(drafts),
    declaresDependencies: drafts.some(hasDependencyField),
    notices,
  };
}

/** The sheet that looks most like a backlog, with any others that have the same columns. */
export function readWorkbook(
  name: string,
  sheets: NonNullable<Content['sheets']>,
): DraftList | undefined {
  const tables = sheets.flatMap((sheet) => {
    const header = findHeader(sheet.rows);
    const isFilled = header && sheet.rows.slice(header.index + 1).some((row) => row.some(Boolean));
    return isFilled ? [{ ...sheet, fields: Object.keys(header.columns).sort() }] : [];
  });
  const best = tables.toSorted((a, b) => b.fields.length - a.fields.length)[0];
  if (!best) return undefined;
  const taken = tables.filter(({ fields }) => fields.join() === best.fields.join());
  const lists = taken.flatMap(
    (sheet) => readBacklog(`${name} [${sheet.name}]`, sheet.rows, 'backlog-xlsx') ?? [],
  );
  const others = sheets
    .filter((sheet) => sheet.rows.length > 0 && !taken.some((each) => each.name === sheet.name))
    .map((sheet) => sheet.name)
    .join(', ');
  const left = others
    ? [
        at(
          name,
          say(`No stories were taken from the sheet ${others}.`, `未从工作表 ${others} 读取故事。`),
        ),
      ]
    : [];
  const drafts = lists.flatMap((list) => list.drafts);
  return {
    format: 'backlog-xlsx',
    drafts,
    declaresDependencies: drafts.some(hasDependencyField),
    notices: [...left, ...lists.flatMap((list) => list.notices)],
  };
}
