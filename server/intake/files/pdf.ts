import { extractText, getDocumentProxy } from 'unpdf';
import { say } from '../../text/message';
import { at, refusalAt } from '../location';
import type { Content, GivenFile } from '../reading';
import { attach } from './attachment';

/** Fewer than a scanner's stamp or a running header has. */
const LETTERS_ON_A_PAGE = 20;

const isBlank = (page: string): boolean => page.replace(/\P{L}+/gu, '').length < LETTERS_ON_A_PAGE;

/**
 * The PDF itself goes along, since its figures and the layout of its tables are not in its text.
 */
export async function openPdf({ name, bytes }: GivenFile): Promise<Content> {
  // The reader takes over the array that it is given.
  const pdf = await getDocumentProxy(new Uint8Array(bytes), { verbosity: 0 }).catch(
    (error: Error) => {
      if (error.name !== 'PasswordException') throw error;
      throw refusalAt(
        name,
        'This PDF is locked with a password. Save a copy without one.',
        '此 PDF 有密码保护。请另存一份无密码的副本。',
      );
    },
  );
  const { text: pages } = await extractText(pdf).finally(() => pdf.loadingTask.destroy());
  if (pages.every(isBlank)) {
    throw refusalAt(
      name,
      'This PDF holds no text; it looks scanned. Run text recognition (OCR) on it, or give the original document.',
      '此 PDF 没有文字，像是扫描件。请先做文字识别（OCR），或提供原始文档。',
    );
  }
  const blank = pages.flatMap((page, index) => (isBlank(page) ? [index + 1] : [])).join(', ');
  const notices = blank
    ? [
        at(
          name,
          say(
            `Almost no text on page ${blank}. The agents get the PDF as well.`,
            `第 ${blank} 页几乎没有文字。智能体也会拿到 PDF 原件。`,
          ),
        ),
      ]
    : [];
  const original = attach(name, bytes);
  // A line that ends a sentence ends a passage; a PDF has no paragraphs of its own.
  const text = pages
    .join('\n\n')
    .replaceAll('\0', '')
    .replace(/([.。!！?？])\n(?!\n)/g, '$1\n\n');
  return {
    kind: 'pdf',
    text: `${text}\n\n<!-- The original, with its figures: ${original.name} -->\n`,
    attachments: [original],
    notices,
  };
}
