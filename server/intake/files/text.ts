import { isUtf8 } from 'node:buffer';
import { refusalAt } from '../location';
import type { Content, GivenFile } from '../reading';
import { attach } from './attachment';

const INLINE_IMAGE = /data:image\/(png|jpeg|gif|webp);base64,([\w+/=]+)/g;

export function openText({ name, bytes }: GivenFile): Content {
  // UTF-16 with no byte-order mark is valid UTF-8, but for its zero bytes.
  if (!isUtf8(bytes) || bytes.includes(0)) {
    throw refusalAt(
      name,
      'It is not UTF-8 text, Word, Excel or PDF. If it is text in another encoding, save it as UTF-8 and try again.',
      '它不是 UTF-8 文本、Word、Excel 或 PDF。如果是其他编码的文本，请另存为 UTF-8 后重试。',
    );
  }
  const attachments: GivenFile[] = [];
  const text = new TextDecoder()
    .decode(bytes)
    .replace(/\r\n?/g, '\n')
    .replace(INLINE_IMAGE, (_, type: string, base64: string) => {
      const image = attach(`image.${type}`, Buffer.from(base64, 'base64'));
      attachments.push(image);
      return image.name;
    });
  return { kind: 'text', text, attachments };
}
