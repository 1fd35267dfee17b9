import { type Values, isRecord } from '@/server/text/expressions/references';

const isSame = (a: unknown, b: unknown): boolean => JSON.stringify(a) === JSON.stringify(b);
const lacking = (list: unknown[]) => (item: unknown) => !list.some((each) => isSame(each, item));

/** `stored`, with the changes that were made to `shown` to give `typed`. */
function mergeValue(shown: unknown, typed: unknown, stored: unknown): unknown {
  if (isSame(shown, typed)) return stored;
  if (isSame(shown, stored)) return typed;
  if (Array.isArray(typed) && Array.isArray(stored)) {
    const old = Array.isArray(shown) ? shown : [];
    const removed = old.filter(lacking(typed));
    const added = typed.filter(lacking(old)).filter(lacking(stored));
    return [...stored.filter(lacking(removed)), ...added];
  }
  if (!isRecord(typed) || !isRecord(stored)) return typed;
  const old = isRecord(shown) ? shown : {};
  return Object.fromEntries(
    Object.keys({ ...stored, ...typed })
      .map((key) => [key, mergeValue(old[key], typed[key], stored[key])])
      .filter(([, value]) => value !== undefined),
  );
}

interface Versions {
  /** What was stored when the form was opened, and what it would have saved then. */
  opened: Values;
  shown: Values;
  typed: Values;
  /** What is stored now, which someone else may have changed. */
  stored: Values;
}

/** What a form saves: its own changes, over whatever others have saved since it was opened. */
export function mergeSettings({ opened, shown, typed, stored }: Versions): Values {
  const merged = Object.entries(typed).map(([key, value]) => {
    const old = shown[key] ?? opened[key];
    // A value that came from the repository is not stored yet. Saving keeps it, unless it is blank.
    const inherited = key in opened || old === '' ? undefined : old;
    return [key, mergeValue(old, value, stored[key] ?? inherited)];
  });
  return { ...stored, ...Object.fromEntries(merged) };
}
