import path from 'node:path';
import { DomUtils, parseDocument } from 'htmlparser2';
import { parse as parseJson } from 'jsonc-parser';
import { parse as parseToml } from 'smol-toml';
import { isRecord } from '../../text/expressions/references';

const DEPENDENCY_KEY =
  /^(?:(?:dev|optional|peer|build)?-?dependencies|dependency-groups|(?:dev-)?packages|requires|require(?:-dev)?)$/i;
const VERSION = /^(?:[\s\d^~<>=!*|,.v-].*|x|latest|)$/;
const SOURCE_KEYS = ['git', 'path', 'url', 'package', 'registry'];

/** A Python requirement without its version. One that is an address or an option is kept whole. */
const requirement = (line: string): string =>
  /^-|:\/\/|@/.test(line)
    ? line
    : line
        .split(/[\s[<>=!~;(]/, 1)
        .join()
        .toLowerCase();

/** A package from another source than its registry is another package. */
function entriesOf(value: unknown): string[] {
  if (Array.isArray(value)) {
    return value.filter((each) => typeof each === 'string').map(requirement);
  }
  return Object.entries(isRecord(value) ? value : {}).flatMap(([name, wanted]) => {
    if (Array.isArray(wanted) && typeof wanted[0] === 'string') return entriesOf(wanted);
    const source = isRecord(wanted) ? SOURCE_KEYS.map((key) => wanted[key]).find(Boolean) : wanted;
    const isElsewhere =
      typeof source === 'string' && (source.includes('/') || !VERSION.test(source));
    return isElsewhere ? `${name} (${source})` : name;
  });
}

const inTables = (value: unknown): string[] =>
  Object.entries(isRecord(value) ? value : {}).flatMap(([key, inner]) =>
    DEPENDENCY_KEY.test(key) ? entriesOf(inner) : inTables(inner),
  );

const matching =
  (pattern: RegExp) =>
  (text: string): string[] =>
    [...text.matchAll(pattern)].map(([, name = '']) => name.trim());

function inMaven(text: string): string[] {
  const document = parseDocument(text, { xmlMode: true });
  const isArtifact = (name: string): boolean => name === 'dependency' || name === 'plugin';
  return DomUtils.getElementsByTagName(isArtifact, document).map(({ children }) =>
    ['groupId', 'artifactId']
      .map((tag) =>
        DomUtils.textContent(DomUtils.getElementsByTagName(tag, children, false)).trim(),
      )
      .join(':'),
  );
}

const inRequirements = (text: string): string[] =>
  matching(/^[ \t]*(?!#|--hash)(\S.*?)(?:[ \t]+#.*)?$/gm)(text).map(requirement);

const inSetupScript = (text: string): string[] =>
  matching(/\w+_requires?\s*=\s*(\[[^]*?["'\s,[]\]|\{[^}]*\})/g)(text)
    .flatMap(matching(/["']([^"'\n]+)["'](?!\s*:)/g))
    .filter((each) => /^\w/.test(each))
    .map(requirement);

const inSetupConfig = (text: string): string[] =>
  matching(/^\w+_requires?\s*=(.*(?:\n[ \t]+.*)*)/gm)(text).flatMap(inRequirements);

const READERS: [RegExp, (text: string) => string[]][] = [
  [/^(?:package|composer)\.json$/, (text) => inTables(parseJson(text))],
  [/^(?:pyproject\.toml|Cargo\.toml|Pipfile)$/, (text) => inTables(parseToml(text))],
  [/^(?:[\w-]+-)?requirements[\w.-]*\.(?:txt|in)$/, inRequirements],
  [/^setup\.py$/, inSetupScript],
  [/^setup\.cfg$/, inSetupConfig],
  [/^go\.mod$/, matching(/(?:^[ \t]*|^require[ \t]+|=>[ \t]*)(\S+\.\S+)[ \t]+v\d/gm)],
  [/^pom\.xml$/, inMaven],
  [/\.gradle(?:\.kts)?$|\.versions\.toml$/, matching(/["']([\w.-]+:[\w.-]+)(?::[^"']*)?["']/g)],
  [/^Gemfile$|\.gemspec$/, matching(/^[ \t]*(?:gem|\w+\.add_\w*dependency)[ \t(]+["']([^"']+)/gm)],
  [/\.(?:cs|fs|vb)proj$/, matching(/<PackageReference\s[^>]*?Include="([^"]+)"/g)],
];

const readerOf = (file: string) =>
  READERS.find(([name]) => name.test(path.posix.basename(file)))?.[1];

export const listsDependencies = (file: string): boolean => readerOf(file) !== undefined;

function dependenciesIn(file: string, text: string): Set<string> {
  try {
    return new Set(readerOf(file)?.(text));
  } catch {
    return new Set(['(it cannot be parsed)']);
  }
}

/** The packages that a manifest has gained. Another version of one that it had is none. */
export const addedDependencies = (file: string, before: string, after: string): string[] => [
  ...dependenciesIn(file, after).difference(dependenciesIn(file, before)),
];
