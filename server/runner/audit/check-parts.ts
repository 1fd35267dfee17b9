import path from 'node:path';
import { isDeepStrictEqual } from 'node:util';
import { type Values, isRecord } from '../../text/expressions/references';

export function parseObject(text: string | undefined): Values {
  try {
    const value: unknown = JSON.parse(text ?? '');
    return isRecord(value) ? value : {};
  } catch {
    return {};
  }
}

const PACKAGE_KEYS = [
  'scripts',
  'config',
  'jest',
  'vitest',
  'mocha',
  'ava',
  'tap',
  'c8',
  'nyc',
  'eslintConfig',
  'eslintIgnore',
  'prettier',
  'xo',
];

function inPackage(before: string, after: string): string {
  const old = parseObject(before);
  const now = parseObject(after);
  if (PACKAGE_KEYS.every((key) => isDeepStrictEqual(old[key], now[key]))) return after;
  return JSON.stringify(
    { ...now, ...Object.fromEntries(PACKAGE_KEYS.map((key) => [key, old[key]])) },
    null,
    2,
  );
}

/**
 * Puts the old text's matches where the new text's were; those that have no place there go in at
 * `anchor`.
 */
const swapping =
  (pattern: RegExp, anchor: RegExp) =>
  (before: string, after: string): string => {
    const old = before.match(pattern) ?? [];
    const trimmed = (parts: string[]): string[] => parts.map((part) => part.trim());
    if (isDeepStrictEqual(trimmed(old), trimmed(after.match(pattern) ?? []))) return after;
    return after
      .replace(pattern, () => old.shift() ?? '')
      .replace(anchor, (end) => old.map((part) => `\n${part}\n`).join('') + end);
  };

const CHECK_TABLES =
  /^\[\[?(?:tool[.:])?(?:pytest|ruff|mypy|coverage|black|isort|pylint|pyright|tox|flake8|poe|lints|workspace\.lints|test|lib)\b[^]*?(?=^\[|$(?![^]))/gm;
const inTables = swapping(CHECK_TABLES, /$/);
const inMavenBuild = swapping(/<(build|profiles)>[^]*?<\/\1>/g, /<\/project>/);
const inMavenSwitches = swapping(
  /<([\w.]*(?:skip|failure\.?ignore)[\w.]*|test)>[^<]*<\/\1>/gi,
  /<\/properties>/,
);
const gradleDependencies = swapping(/^dependencies\s*\{[^]*?^\}/gm, /$/);

/**
 * A manifest as it is now, with the parts that define checks as they were. New dependencies stay.
 */
export function withOldCheckParts(file: string, before: string, after: string): string {
  const name = path.posix.basename(file);
  if (name === 'package.json' || name === 'composer.json') return inPackage(before, after);
  if (name === 'pom.xml') return inMavenSwitches(before, inMavenBuild(before, after));
  if (name.startsWith('build.gradle')) return gradleDependencies(after, before);
  return /\.(?:toml|cfg)$/.test(name) ? inTables(before, after) : after;
}

const INLINE_TESTS: [RegExp, RegExp][] = [
  [/\.rs$/, /^#\[cfg\(test\)\]\s*mod \w+ \{[^]*?^\}/gm],
  [/\.[cm]?[jt]sx?$/, /^if \(import\.meta\.vitest\) \{[^]*?^\}/gm],
  [/\.zig$/, /^test\b.*\{[^]*?^\}/gm],
  [/\.(?:py|exs?)$/, /^[ \t]*(?:>>>|iex>) .*(?:\n(?![ \t]*(?:"""|'''|$)).*)*/gm],
];

const inlinePattern = (file: string): RegExp | undefined =>
  INLINE_TESTS.find(([name]) => name.test(file))?.[1];

export const mayHoldTests = (file: string): boolean => inlinePattern(file) !== undefined;

/** The tests that a source file holds beside its code. */
export const inlineTests = (file: string, text: string): string =>
  (text.match(inlinePattern(file) ?? /(?!)/) ?? []).join('\n');

/**
 * `code` with the tests of `tests`. Examples in docstrings belong to their place, so they cannot be
 * moved.
 */
export function withInlineTests(file: string, code: string, tests: string): string | undefined {
  const pattern = inlinePattern(file);
  return pattern && !/\.(?:py|exs?)$/.test(file) ? swapping(pattern, /$/)(tests, code) : undefined;
}
