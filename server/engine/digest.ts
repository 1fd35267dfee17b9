import { hash } from 'node:crypto';

/** Digests are stored with results, so what goes into one is part of the stored format. */
export const digest = (...parts: (string | number | undefined)[]): string =>
  hash('sha1', parts.join('\n'), 'base64url');

const digestJson = (value: unknown): string => digest(JSON.stringify(value));

/** A run's values are replaced and never written to, so each is read once, not at every tick. */
const digests = new WeakMap<object, string>();

export const digestValue = (value: unknown): string =>
  typeof value === 'object' && value !== null
    ? digests.getOrInsertComputed(value, digestJson)
    : digestJson(value);
