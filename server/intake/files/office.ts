import { strFromU8, strToU8, unzipSync, zipSync } from 'fflate';
import { MAX_UNPACKED_BYTES, tooLargeUnpacked } from '../limits';
import { refusalAt } from '../location';
import type { Content, GivenFile } from '../reading';
import { attach, isImage } from './attachment';
import { wordMarkdown } from './word-html';
import { withEquationsAsText } from './word-math';

type Parts = Record<string, Uint8Array>;

function unpack({ name, bytes }: GivenFile): Parts {
  let size = 0;
  unzipSync(bytes, {
    filter: ({ originalSize }) => {
      size += originalSize;
      return false;
    },
  });
  if (size > MAX_UNPACKED_BYTES) throw tooLargeUnpacked(name);
  return unzipSync(bytes);
}

/**
 * A part is cut off at its declared size, so a library that gets this cannot be made to unpack
 * more.
 */
const repack = (parts: Parts): Buffer => Buffer.from(zipSync(parts, { level: 0 }));

const withEquations = (parts: Parts): Parts =>
  Object.fromEntries(
    Object.entries(parts).map(([name, bytes]) => [
      name,
      /^word\/(?:document\d*|footnotes|endnotes)\.xml$/.test(name)
        ? strToU8(withEquationsAsText(strFromU8(bytes)))
        : bytes,
    ]),
  );

async function openWord(parts: Parts): Promise<Content> {
  const { default: mammoth } = await import('mammoth');
  const attachments: GivenFile[] = [];
  const convertImage = mammoth.images.imgElement(async (image) => {
    const file = attach(`image.${image.contentType.split('/').at(-1)}`, await image.readAsBuffer());
    attachments.push(file);
    return { src: file.name };
  });
  const { value: html } = await mammoth.convertToHtml(
    { buffer: repack(withEquations(parts)) },
    { convertImage, styleMap: ["p[style-name='Title'] => h1:fresh"] },
  );
  return { kind: 'word', text: wordMarkdown(html), attachments };
}

const MAX_CELLS = 5_000_000;
const FILLED_CELL = /<(?:\w+:)?c [^>]*?\br="([A-Z]{1,3})(\d+)"[^>]*(?<!\/)>(?!<\/)/g;

/** A sheet is read as a full rectangle, so one cell far away would fill the memory. */
function refuseVastSheets(name: string, parts: Parts): void {
  for (const [part, bytes] of Object.entries(parts)) {
    if (!part.startsWith('xl/worksheets/')) continue;
    const last = { column: 0, letters: '', row: 0 };
    for (const [, letters = '', row] of strFromU8(bytes).matchAll(FILLED_CELL)) {
      const column = [...letters].reduce((sum, letter) => sum * 26 + letter.charCodeAt(0) - 64, 0);
      if (column > last.column) Object.assign(last, { column, letters });
      last.row = Math.max(last.row, Number(row));
    }
    if (last.column * last.row > MAX_CELLS) {
      throw refusalAt(
        name,
        `A sheet reaches to column ${last.letters} and row ${last.row}, past the limit of 5 million cells. Clear the stray cells out there, and save it again.`,
        `有工作表延伸到了第 ${last.letters} 列、第 ${last.row} 行，超过了 500 万个单元格的上限。请清除那里多余的单元格后重新保存。`,
      );
    }
  }
}

const cellText = (cell: unknown): string =>
  (cell instanceof Date ? cell.toISOString().slice(0, 10) : String(cell ?? '')).replace(
    /\r\n?/g,
    '\n',
  );

async function openWorkbook(file: string, parts: Parts): Promise<Content> {
  refuseVastSheets(file, parts);
  const { default: readWorkbook } = await import('read-excel-file/node');
  const sheets = (await readWorkbook(repack(parts))).map(({ sheet, data }) => ({
    name: sheet,
    rows: data.map((row) => row.map(cellText)),
  }));
  const tables = sheets.flatMap(({ name, rows }) => {
    const [first, ...rest] = rows
      .filter((row) => row.some(Boolean))
      .map((row) => row.map((cell) => cell.replaceAll('|', '\\|').replaceAll('\n', '<br>')));
    return first
      ? [
          `## ${name}\n\n${[first, first.map(() => '---'), ...rest].map((row) => `| ${row.join(' | ')} |`).join('\n')}`,
        ]
      : [];
  });
  const attachments = Object.entries(parts).flatMap(([name, bytes]) =>
    name.startsWith('xl/media/') && isImage(bytes) ? [attach(name, bytes)] : [],
  );
  return { kind: 'xlsx', text: tables.join('\n\n'), sheets, attachments };
}

export function openOffice(file: GivenFile): Promise<Content> {
  const parts = unpack(file);
  if (Object.keys(parts).some((name) => /^word\/document\d*\.xml$/.test(name))) {
    return openWord(parts);
  }
  if (parts['xl/workbook.xml']) return openWorkbook(file.name, parts);
  throw refusalAt(
    file.name,
    'This archive is neither a Word document nor an Excel workbook. Save it as .docx, .xlsx or PDF.',
    '此压缩包既不是 Word 文档也不是 Excel 工作簿。请另存为 .docx、.xlsx 或 PDF。',
  );
}
