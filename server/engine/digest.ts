import { hash } from 'node:crypto';

export type DigestPart = string | number | undefined;

export const digest = (...parts: DigestPart[]): string =>
  hash('sha1', parts.join('\n'), 'base64url');

const known = new WeakMap<object, string>();

/** Stored values never change in place, so a large one is hashed once. */
export function digestValue(value: unknown): string {
  if (typeof value !== 'object' || value === null) return digest(JSON.stringify(value));
  const result = known.get(value) ?? digest(JSON.stringify(value));
  known.set(value, result);
  return result;
}
