import { DomUtils, parseDocument } from 'htmlparser2';
import { type Element, type Node, isElement, htmlToMarkdown } from './html';

const MAX_COLUMNS = 64;
/** The converter takes quadratic time, so it gets a few blocks at once. */
const BLOCKS_AT_ONCE = 100;

const DIGITS = { sup: '⁰¹²³⁴⁵⁶⁷⁸⁹', sub: '₀₁₂₃₄₅₆₇₈₉' };

/** Markdown has neither, and 10² must not become 102. A footnote's mark has a link in it. */
const withScripts = (html: string): string =>
  html.replace(/<(sup|sub)>([^<]*)<\/\1>/g, (_, tag: 'sup' | 'sub', text: string) => {
    if (/^\d+$/.test(text)) return text.replace(/\d/g, (digit) => DIGITS[tag][Number(digit)] ?? '');
    if (/^(?:st|nd|rd|th|[\s®™]*)$/.test(text)) return text;
    return `${tag === 'sup' ? '^' : '_'}${text.length > 1 ? `(${text})` : text}`;
  });

const htmlOf = (nodes: Node[]): string => DomUtils.getOuterHTML(nodes, { encodeEntities: 'utf8' });

const childrenOf = ({ children }: Element, ...names: string[]): Element[] =>
  children.filter(isElement).filter(({ name }) => names.includes(name));

/** A cell's paragraphs, bullets and inner tables, on one line. */
function cellText({ children }: Element): string {
  const paragraphs = htmlOf(children).replace(
    /<\/?(?:p|li|ul|ol|h\d|t[a-z]+)(?: [^>]*)?>/g,
    '<br>',
  );
  return htmlToMarkdown(paragraphs)
    .split('\n')
    .map((line) => line.trim().replaceAll('|', '\\|'))
    .filter(Boolean)
    .join(' <br> ');
}

/** A cell that is merged downwards stands in each of its rows, so that no column shifts. */
function gridOf(table: Element): string[][] {
  const rows = [table, ...childrenOf(table, 'thead', 'tbody')].flatMap((part) =>
    childrenOf(part, 'tr'),
  );
  const grid = rows.map((): string[] => []);
  for (const [top, row] of rows.entries()) {
    let left = 0;
    for (const cell of childrenOf(row, 'td', 'th')) {
      while (grid[top]?.[left] !== undefined) left++;
      const width = Math.min(Number(cell.attribs.colspan ?? 1), MAX_COLUMNS);
      const text = cellText(cell);
      for (const line of grid.slice(top, top + Number(cell.attribs.rowspan ?? 1))) {
        for (let column = 0; column < width; column++) line[left + column] = column ? '' : text;
      }
    }
  }
  return grid.map((row) => Array.from(row, (text = '') => text));
}

function tableText(table: Element): string {
  const grid = gridOf(table);
  const isCaption = (row: string[]): boolean => row.filter(Boolean).length < 2;
  const start = Math.max(
    0,
    grid.findIndex((row) => !isCaption(row)),
  );
  const [header = [], ...body] = grid.slice(start);
  const lines = [header, header.map(() => '---'), ...body].map((row) => `| ${row.join(' | ')} |`);
  const captions = grid.slice(0, start).map((row) => row.join(''));
  return [...captions, lines.join('\n')].join('\n\n');
}

/** Each item by itself, since one list may be as long as a whole document. */
function listText(list: Element): string {
  return childrenOf(list, 'li')
    .map((item, index) => {
      const marker = list.name === 'ol' ? `${index + 1}.` : '-';
      return `${marker} ${htmlToMarkdown(htmlOf(item.children)).replace(/\n+/g, '\n   ')}`;
    })
    .join('\n');
}

/** The Markdown for the HTML that a Word document was converted to. */
export function wordMarkdown(html: string): string {
  const parts: string[] = [];
  const blocks: Node[] = [];
  const flush = (): void => void parts.push(htmlToMarkdown(htmlOf(blocks.splice(0))));
  for (const node of parseDocument(withScripts(html)).children) {
    if (isElement(node) && ['table', 'ul', 'ol'].includes(node.name)) {
      flush();
      parts.push(node.name === 'table' ? tableText(node) : listText(node));
    } else if (blocks.push(node) === BLOCKS_AT_ONCE) flush();
  }
  flush();
  return parts.filter(Boolean).join('\n\n');
}
