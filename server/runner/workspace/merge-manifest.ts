import { isDeepStrictEqual } from 'node:util';
import { isRecord } from '../../text/expressions/references';

const CLASH = Symbol('clash');

function mergeValues(key: string, base: unknown, ours: unknown, theirs: unknown): unknown {
  if (isDeepStrictEqual(ours, theirs) || isDeepStrictEqual(base, theirs)) return ours;
  if (isDeepStrictEqual(base, ours)) return theirs;
  // In these two, the order of keys has a meaning.
  if (!isRecord(ours) || !isRecord(theirs) || key === 'exports' || key === 'imports') return CLASH;
  const keys = [...new Set([...Object.keys(ours), ...Object.keys(theirs)])];
  if (/dependencies$/i.test(key)) keys.sort((a, b) => a.localeCompare(b, 'en'));
  const own = (value: unknown, name: string): unknown =>
    isRecord(value) && Object.hasOwn(value, name) ? value[name] : undefined;
  const entries = keys.map((name) => [
    name,
    mergeValues(name, own(base, name), own(ours, name), own(theirs, name)),
  ]);
  return entries.some(([, value]) => value === CLASH) ? CLASH : Object.fromEntries(entries);
}

/**
 * Merges a `package.json` key by key, since two new dependencies on neighbouring lines are no real
 * conflict. Gives nothing where there is one.
 */
export function mergeManifest(base = '', ours = '', theirs = ''): string | undefined {
  try {
    const merged = mergeValues('', JSON.parse(base), JSON.parse(ours), JSON.parse(theirs));
    if (merged === CLASH) return undefined;
    return `${JSON.stringify(merged, null, /^[ \t]+/m.exec(ours)?.[0] ?? '')}\n`.replaceAll(
      '\n',
      ours.includes('\r\n') ? '\r\n' : '\n',
    );
  } catch {
    return undefined;
  }
}
