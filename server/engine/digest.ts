import { hash } from 'node:crypto';

/** Digests are stored with results, so what goes into one is part of the stored format. */
export const digest = (...parts: (string | number | undefined)[]): string =>
  hash('sha1', parts.join('\n'), 'base64url');

export const digestValue = (value: unknown): string => digest(JSON.stringify(value));
