import path from 'node:path';

const STEM = /^(test_|Test)?.*?([._-](?:test|spec)|Tests?|Spec|IT)?(\.\w+)$/;

/** A test file's folder and the form of its name, as in `tests/test_*.py`. */
export const placeOf = (file: string): string =>
  path.posix.join(path.posix.dirname(file), path.posix.basename(file).replace(STEM, '$1*$2$3'));

/**
 * Where a suite that ran these files would run a new one too. One file shows nothing, since the
 * project's settings may name just that.
 */
export function placesOf(files: string[]): string[] {
  const byPlace = Map.groupBy(new Set(files), placeOf);
  return [...byPlace].flatMap(([place, alike]) => (alike.length > 1 ? place : []));
}
