import { hash } from 'node:crypto';
import { idSegment } from '../model/run/step-path';

/** File systems take 255 bytes, and some callers add an ending. */
const MAX_BYTES = 200;
const KEPT_CHARACTERS = 40;

function shortened(name: string): string {
  if (Buffer.byteLength(name) <= MAX_BYTES) return name;
  const characters = [...name];
  const digest = hash('sha256', name).slice(0, 8);
  return `${characters.slice(0, KEPT_CHARACTERS).join('')}~${digest}~${characters.slice(-6).join('')}`;
}

/** A name for `id` that every file system takes, and that no other id gets. */
export const fileNameFor = (id: string): string =>
  shortened(
    idSegment(id).replace(
      /[<>:"|?*\p{Cc}]|[. ]$/gu,
      (character) => `%${character.charCodeAt(0).toString(16).padStart(2, '0')}`,
    ),
  );
