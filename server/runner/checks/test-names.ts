import type { TestCase } from './junit';
import { filesBehind } from './verdict';

export interface TestFile {
  path: string;
  text: string;
}

/** Runners join a test's groups, and write its spaces, each in their own way. */
const wordsOf = (text: string): string => ` ${text.replace(/(?:[\s_./›>#]|::)+/g, ' ').trim()} `;

/** A test's own title, without its groups or the arguments of one of its cases. */
const titleOf = ({ name }: TestCase): string =>
  (name.split(/ [›>] |::/).at(-1) ?? name).replace(/(?<=\w)(?:\([\w, ]*\))?(?:\[.*\])?$/, '');

export const declares = (text: string, test: TestCase): boolean =>
  wordsOf(text).includes(wordsOf(titleOf(test)).trim());

/** A runner reports a file as one test when it does not load, or has no named tests. */
export const isWholeFile = (test: TestCase, file: string): boolean =>
  [file, file.replace(/\.py$/, '')].some((name) => wordsOf(name).endsWith(wordsOf(titleOf(test))));

/** The results of one file's tests. Printed results name no file, so its text must hold the title. */
export function resultsIn(results: TestCase[], { path, text }: TestFile): TestCase[] {
  const words = wordsOf(text);
  const isItsOrigin = new Map<string, boolean>();
  return results.filter((test) =>
    test.origin
      ? isItsOrigin.getOrInsertComputed(
          `${test.folder}\0${test.origin}`,
          () => filesBehind([test], [path]).length > 0,
        )
      : words.includes(wordsOf(titleOf(test)).trim()),
  );
}

/** The results of the test that an agent named, with or without its groups: one, or one for each case. */
export function resultsNamed(results: TestCase[], name: string): TestCase[] {
  const wanted = wordsOf(name.replace(/\(\)$/, ''));
  const ways: ((test: TestCase) => boolean)[] = [
    (test) => wordsOf(titleOf(test)) === wanted,
    (test) => wordsOf(test.name).endsWith(wanted),
    (test) => wanted.endsWith(wordsOf(titleOf(test))),
  ];
  return ways.map((fits) => results.filter(fits)).find((found) => found.length > 0) ?? [];
}
