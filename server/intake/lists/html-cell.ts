import { htmlToMarkdown } from '../files/html';

const WHOLLY_HTML = /^\s*<(div|p|ul|ol|span|table|h\d)[\s>]/i;
const MARKUP = /<\/(?:div|p|li|span|b|strong|i|em|a)>|<br\s*\/?>/i;

/**
 * A tracker's rich text, as Markdown. Elsewhere a tag within a sentence may be what the story is
 * about, so unless the cell `isRichText` it must be HTML from start to end.
 */
export function withoutHtml(cell: string, isRichText: boolean): string {
  const isHtml =
    MARKUP.test(cell) && (isRichText || (WHOLLY_HTML.test(cell) && cell.trimEnd().endsWith('>')));
  return isHtml ? htmlToMarkdown(cell).replaceAll('\u00A0', ' ').trim() : cell;
}
