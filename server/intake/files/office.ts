import { unzipSync, zipSync } from 'fflate';
import { MAX_UNPACKED_BYTES, tooLargeUnpacked } from '../limits';
import { refusalAt } from '../location';
import type { Content, GivenFile } from '../reading';
import { attach, isImage } from './attachment';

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

async function openWord(parts: Parts): Promise<Content> {
  const [{ default: mammoth }, { NodeHtmlMarkdown }] = await Promise.all([
    import('mammoth'),
    import('node-html-markdown'),
  ]);
  const attachments: GivenFile[] = [];
  const convertImage = mammoth.images.imgElement(async (image) => {
    const file = attach(`image.${image.contentType.split('/').at(-1)}`, await image.readAsBuffer());
    attachments.push(file);
    return { src: file.name };
  });
  const { value: html } = await mammoth.convertToHtml(
    { buffer: repack(parts) },
    { convertImage, styleMap: ["p[style-name='Title'] => h1:fresh"] },
  );
  // Agents and the list readers want the words as typed, with no backslashes added.
  const unescaped: [RegExp, string] = [/(?!)/g, ''];
  const inCells = html.replace(/<t[dh][ >][^]*?<\/t[dh]>/g, (cell) =>
    cell.replace(/<\/(?:p|li)>(?=<(?:p|li|ul|ol)>)/g, ' &lt;br&gt; $&'),
  );
  return {
    kind: 'word',
    text: NodeHtmlMarkdown.translate(inCells, {
      globalEscape: unescaped,
      lineStartEscape: unescaped,
      bulletMarker: '-',
    }),
    attachments,
  };
}

const cellText = (cell: unknown): string =>
  (cell instanceof Date ? cell.toISOString().slice(0, 10) : String(cell ?? '')).replace(
    /\r\n?/g,
    '\n',
  );

async function openWorkbook(parts: Parts): Promise<Content> {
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
  if (parts['xl/workbook.xml']) return openWorkbook(parts);
  throw refusalAt(
    file.name,
    'This archive is neither a Word document nor an Excel workbook. Save it as .docx, .xlsx or PDF.',
    '此压缩包既不是 Word 文档也不是 Excel 工作簿。请另存为 .docx、.xlsx 或 PDF。',
  );
}
