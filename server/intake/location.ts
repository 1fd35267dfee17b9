import { type Message, say, verbatim } from '../text/message';
import { Refusal } from '../text/refusal';

export const lineOf = (name: string, line: number): Message => verbatim(`${name}:${line}`);
export const rowOf = (name: string, row: number): Message =>
  say(`${name}, row ${row}`, `${name} 第 ${row} 行`);
export const itemOf = (name: string, item: number): Message =>
  say(`${name}, item ${item}`, `${name} 第 ${item} 项`);

export function at(place: Message | string, { en, zh }: Message): Message {
  const where = typeof place === 'string' ? verbatim(place) : place;
  return say(`${where.en}: ${en}`, `${where.zh}：${zh}`);
}

export const refusalAt = (place: Message | string, en: string, zh: string): Refusal =>
  new Refusal(at(place, say(en, zh)));
