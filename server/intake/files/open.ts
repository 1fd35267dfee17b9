import { stripVTControlCharacters } from 'node:util';
import { errorText } from '../../text/message';
import { Refusal } from '../../text/refusal';
import { MAX_FILE_BYTES, tooLarge } from '../limits';
import { refusalAt } from '../location';
import type { Content, GivenFile } from '../reading';
import { attach, isImage, startsWith } from './attachment';
import { openText } from './text';

const OLD_OFFICE = '\xd0\xcf\x11\xe0';

/**
 * The same words must not count as a change of plan because another program saved them, or a
 * terminal coloured them.
 */
const tidy = (text: string): string =>
  stripVTControlCharacters(text).normalize('NFC').replaceAll('\u00A0', ' ');

async function openByContent(file: GivenFile): Promise<Content> {
  const { name, bytes } = file;
  if (isImage(bytes)) return { kind: 'image', text: '', attachments: [attach(name, bytes)] };
  if (startsWith(bytes, '%PDF')) return (await import('./pdf')).openPdf(file);
  if (startsWith(bytes, 'PK\x03\x04')) return (await import('./office')).openOffice(file);
  if (startsWith(bytes, OLD_OFFICE) || startsWith(bytes, '{\\rtf')) {
    throw refusalAt(
      name,
      'It is locked with a password, or in an old Office format. Save it as .docx or .xlsx with no password.',
      '文件有密码保护，或是旧版 Office 格式。请另存为无密码的 .docx 或 .xlsx。',
    );
  }
  return openText(file);
}

/**
 * Recognises a file by its content. The heavy readers are loaded only for a file that needs one.
 */
export async function openFile(file: GivenFile): Promise<Content> {
  if (file.bytes.length > MAX_FILE_BYTES) throw tooLarge(file.name);
  const content = await openByContent(file).catch((error: unknown) => {
    if (error instanceof Refusal) throw error;
    throw refusalAt(
      file.name,
      `It is damaged (${errorText(error)}). Save it again from the program that made it.`,
      `文件已损坏（${errorText(error)}）。请用原程序重新保存。`,
    );
  });
  return {
    ...content,
    text: tidy(content.text),
    sheets: content.sheets?.map(({ name, rows }) => ({
      name,
      rows: rows.map((row) => row.map(tidy)),
    })),
  };
}
