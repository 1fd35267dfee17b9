import { stripVTControlCharacters } from 'node:util';
import type { Locale, Message } from '../text/message';

export const EXIT = { done: 0, failed: 1, badInput: 2, waiting: 3 };

const locale: Locale = /^zh/i.test(
  process.env.LC_ALL || process.env.LC_MESSAGES || process.env.LANG || '',
)
  ? 'zh'
  : 'en';

/** Text from agents and documents must not be able to drive the terminal. */
export const plain = (text: string): string =>
  stripVTControlCharacters(text).replace(/(?![\n\t])\p{Cc}/gu, '');

export const words = (message: Message): string => plain(message[locale]);

export const tell = (message: Message): void => console.error(words(message));

/** A command's answer: one JSON object as the last line, or the same for a person. */
export function answer({ json }: { json?: boolean }, data: object, text: string): void {
  console.log(json ? JSON.stringify(data) : plain(text));
}

/** What intake did not take as it stands. */
export function tellNotices(notices: Message[]): void {
  if (notices.length === 0) return;
  notices.forEach(tell);
  tell({
    en: 'To have an agent split the document instead, add --split.',
    zh: '如需改由智能体拆分此文档，请加上 --split。',
  });
}
