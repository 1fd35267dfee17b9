import path from 'node:path';
import picomatch from 'picomatch';

export const tidyPath = (file: string): string =>
  path.posix.normalize(file.trim()).replace(/^\/|\/$/g, '');

/** The top folder, however it is written, is every file. */
export const tidyPattern = (pattern: string): string => tidyPath(pattern).replace(/^\.?$/, '**');

/**
 * A pattern is a path, a folder or a glob. Brackets and parentheses may be part of a name, as in
 * `app/(shop)/[id]`.
 */
export function matcherOf(patterns: string[], { nocase = false } = {}): (file: string) => boolean {
  const tidy = patterns.filter((pattern) => pattern.trim()).map(tidyPattern);
  const globs = tidy
    .flatMap((pattern) => [pattern, pattern.replace(/[[\]()]/g, '\\$&')])
    .flatMap((glob) => [glob, `${glob}/**`]);
  const matches = picomatch(
    globs.filter((glob) => !glob.startsWith('!')),
    { dot: true, nocase },
  );
  return (file) => matches(file) || tidy.some((pattern) => `${file}/`.startsWith(`${pattern}/`));
}

const compiled = new Map<string, (file: string) => boolean>();

/** For a pattern that is asked about again and again, such as a project's exclusive paths. */
export function matchesPattern(pattern: string, file: string): boolean {
  const matches = compiled.get(pattern) ?? matcherOf([pattern]);
  compiled.set(pattern, matches);
  return matches(file);
}
