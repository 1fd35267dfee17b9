import { createCipheriv, createDecipheriv, hkdfSync, randomBytes } from 'node:crypto';
import fs from 'node:fs';
import { newToken } from './tokens';

const CIPHER = 'aes-256-gcm';

/** The secret in a file, which is made on first use. */
export function keyIn(file: string): string {
  if (!fs.statSync(file, { throwIfNoEntry: false })?.size) {
    fs.writeFileSync(file, newToken(), { mode: 0o600, flush: true });
  }
  return fs.readFileSync(file, 'utf8');
}

const keyFrom = (secret: string): Buffer =>
  Buffer.from(hkdfSync('sha256', secret, '', 'project variables', 32));

/** Encrypts a text for one `place`, so that it cannot be moved to another row. */
export function seal(secret: string, place: string, text: string): string {
  const iv = randomBytes(12);
  const cipher = createCipheriv(CIPHER, keyFrom(secret), iv).setAAD(Buffer.from(place));
  const data = Buffer.concat([cipher.update(text, 'utf8'), cipher.final()]);
  return [iv, cipher.getAuthTag(), data].map((part) => part.toString('base64')).join('.');
}

/**
 * Gives nothing for a text that was sealed with another secret or for another place, or was
 * altered.
 */
export function unseal(secret: string, place: string, sealed: string): string | undefined {
  const [iv, tag, data] = sealed.split('.').map((part) => Buffer.from(part, 'base64')) as [
    Buffer,
    Buffer,
    Buffer,
  ];
  try {
    const decipher = createDecipheriv(CIPHER, keyFrom(secret), iv, { authTagLength: 16 })
      .setAAD(Buffer.from(place))
      .setAuthTag(tag);
    return Buffer.concat([decipher.update(data), decipher.final()]).toString();
  } catch {
    return undefined;
  }
}
