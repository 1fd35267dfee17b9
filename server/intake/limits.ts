import { say } from '../text/message';
import { Refusal } from '../text/refusal';

export const MAX_FILE_BYTES = 25 * 1024 * 1024;

export const tooLarge = (name: string): Refusal =>
  new Refusal(say(`${name} is larger than the limit of 25 MB.`, `${name} 超过了 25 MB 的上限。`));

export const MAX_UNPACKED_BYTES = 100 * 1024 * 1024;

export const tooLargeUnpacked = (name: string): Refusal =>
  new Refusal(
    say(
      `${name}: more than the limit of 100 MB when unpacked. Leave out or shrink its pictures.`,
      `${name}：解压后超过了 100 MB 的上限。请删除或缩小其中的图片。`,
    ),
  );
