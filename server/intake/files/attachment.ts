import { hash } from 'node:crypto';
import type { GivenFile } from '../reading';

const ATTACHMENTS = 'attachments';

export const baseName = (name: string): string => name.split(/[/\\]/).at(-1) ?? name;

/** The digest keeps two files of one name apart, and shows in a revision that a picture changed. */
export function attach(name: string, bytes: Uint8Array): GivenFile {
  const safe = [...baseName(name).replace(/[^\p{L}\p{N}._-]+/gu, '-')].slice(-50).join('');
  return { name: `${ATTACHMENTS}/${hash('sha256', bytes).slice(0, 8)}-${safe}`, bytes };
}

export const startsWith = (bytes: Uint8Array, signature: string, offset = 0): boolean =>
  [...signature].every((character, index) => bytes[offset + index] === character.charCodeAt(0));

/** The extension of a picture, by its bytes. */
export function imageTypeOf(bytes: Uint8Array): string | undefined {
  if (startsWith(bytes, '\x89PNG')) return 'png';
  if (startsWith(bytes, '\xff\xd8\xff')) return 'jpg';
  if (startsWith(bytes, 'GIF87a') || startsWith(bytes, 'GIF89a')) return 'gif';
  return startsWith(bytes, 'RIFF') && startsWith(bytes, 'WEBP', 8) ? 'webp' : undefined;
}

export const isImage = (bytes: Uint8Array): boolean => imageTypeOf(bytes) !== undefined;
