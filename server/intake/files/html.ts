import type { parseDocument } from 'htmlparser2';
import { NodeHtmlMarkdown } from 'node-html-markdown';

/** Agents and the list readers want the words as typed, with no backslashes added. */
const UNESCAPED: [RegExp, string] = [/(?!)/g, ''];

const translator = new NodeHtmlMarkdown({
  globalEscape: UNESCAPED,
  lineStartEscape: UNESCAPED,
  bulletMarker: '-',
});

export const htmlToMarkdown = (html: string): string => translator.translate(html);

export type Node = ReturnType<typeof parseDocument>['children'][number];
export type Element = Extract<Node, { attribs: unknown }>;

export const isElement = (node: Node): node is Element => 'attribs' in node;
