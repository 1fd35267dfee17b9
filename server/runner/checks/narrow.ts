import path from 'node:path';
import { joinCommands, partsOf } from '../../text/shell/join';
import type { Package } from './ask-for-reports';
import { type Link, commandOf, isInside, linksOf, quote } from './links';

/** Gives the runner's command for only these files, or nothing if it would run none of them. */
type Narrow = (call: { program: string; words: string[]; files: string[] }) => string | undefined;

const SCRIPT = /\.[cm]?[jt]sx?$/;
const SUPPORT = /(?:^|\/)(?:_[^_/][^/]*|(?:helpers?|fixtures?|support|utils?)(?:\.\w+)?)(?:\/|$)/;
const NODE_DEFAULTS = /(?:(?:^|\/)test\/.*|(?:^|\/)test(?:-[^/]*)?|[._-]test)\.[cm]?[jt]s$/;
const TAKES_VALUE =
  /^(?:-[rckmnpW]|--(?:import|require|loader|config|env-file|test-reporter(?:-destination)?|cov|ignore|rootdir|reporter|timeout|ui|environment|project|tags|-?run))$/;

const unquoted = (word: string): string => word.replace(/^(['"])(.*)\1$/, '$2');
export const asArgument = (file: string): string =>
  quote(file.startsWith('-') ? `./${file}` : file);

const isPlace = (word: string, index: number, words: string[]): boolean =>
  !word.startsWith('-') && !TAKES_VALUE.test(words[index - 1] ?? '');

function isAt(place: string, file: string): boolean {
  const pattern = path.posix.join(unquoted(place), '.');
  return isInside(pattern, file) || path.posix.matchesGlob(file, pattern);
}

/** The files take the place of the runner's own paths. One that it would not run stays out. */
const byFiles =
  (isTest: (file: string, hasPlaces: boolean) => boolean, ...flags: string[]): Narrow =>
  ({ program, words, files }) => {
    const places = words.filter(isPlace);
    const chosen = files
      .filter((file) => isTest(file, places.length > 0))
      .filter((file) => places.length === 0 || places.some((place) => isAt(place, file)));
    const options = words.filter((word) => !places.includes(word));
    if (chosen.length === 0) return undefined;
    return [program, ...options, ...flags, ...chosen.map(asArgument)].join(' ');
  };

const isScript = (file: string): boolean => SCRIPT.test(file);
const isScriptTest = (file: string): boolean => isScript(file) && !SUPPORT.test(file);

const goPackages: Narrow = ({ program, words, files }) => {
  const folders = files
    .filter((file) => file.endsWith('_test.go'))
    .map((file) => quote(`./${path.posix.dirname(file)}`));
  const options = words.filter((word) => !word.startsWith('.'));
  return folders.length > 0
    ? [program, '-v', ...options, ...new Set(folders)].join(' ')
    : undefined;
};

/** Tests beside the code are built with their crate, so for those it runs everything. */
const cargoTargets: Narrow = ({ program, words, files }) => {
  const names = files
    .filter((file) => file.endsWith('.rs'))
    .map((file) => /(?:^|\/)tests\/([\w-]+)\.rs$/.exec(file)?.[1]);
  if (names.length === 0) return undefined;
  const targets = names.includes(undefined) ? [] : names.map((name) => `--test ${name}`);
  const keepGoing = words.includes('--no-fail-fast') ? [] : ['--no-fail-fast'];
  return [program, ...keepGoing, ...targets, ...words].join(' ');
};

const byClasses =
  (flags: (classes: string[]) => string): Narrow =>
  ({ program, words, files }) => {
    const classes = files.flatMap(
      (file) => /(?:^|\/)(Test\w*|\w+(?:Tests?|Spec))\.(?:java|kt|groovy)$/.exec(file)?.[1] ?? [],
    );
    return classes.length > 0 ? [program, ...words, flags(classes)].join(' ') : undefined;
  };

const LAUNCHERS = String.raw`(?:\w+=\S* |(?:cross-env|npx|c8|nyc|yarn|(?:pnpm|npm) exec|pnpm|(?:uv|poetry|pdm|pipenv) run) )*`;
const calling = (program: string): RegExp => new RegExp(`^${LAUNCHERS}${program}(?= |$)`);

const RUNNERS: [RegExp, Narrow][] = [
  [calling('vitest(?: run)?'), byFiles(isScript, '--coverage.enabled=false')],
  [calling('(?:jest|react-scripts test)'), byFiles(isScript, '--coverage=false')],
  [calling('(?:mocha|ava)'), byFiles(isScriptTest)],
  [
    calling('(?:node|tsx)(?: \\S+)*? --test'),
    byFiles((file, hasPlaces) => (hasPlaces ? isScript(file) : NODE_DEFAULTS.test(file))),
  ],
  [
    calling(String.raw`\S*(?:python[\d.]* -m )?pytest`),
    byFiles((file) => /(?:^|\/)(?:test_[^/]*|[^/]*_test)\.py$/.test(file)),
  ],
  [calling('go test'), goPackages],
  [calling('cargo test'), cargoTargets],
  [
    calling(String.raw`(?:sh )?(?:\./)?mvnw?`),
    byClasses((classes) => `-Dtest=${classes.join()} -Dsurefire.failIfNoSpecifiedTests=false`),
  ],
  [
    calling(String.raw`(?:sh )?(?:\./)?gradlew?(?: -\S+)* test`),
    byClasses((classes) => classes.map((name) => `--tests ${name}`).join(' ')),
  ],
];

const LINTER = calling(
  '(?:eslint|xo|standard|prettier|biome|oxlint|tsd|ruff|flake8|mypy|go vet|cargo (?:clippy|fmt)|tsc(?= .*--noEmit))',
);

function narrowLink(link: Link, files: string[]): { isRunner: boolean; link?: Link } {
  const [pattern, narrow] = RUNNERS.find(([each]) => each.test(link.text)) ?? [];
  const program = pattern?.exec(link.text)?.[0];
  if (!program || !narrow || /[|;&<>`]/.test(link.text)) return { isRunner: false, link };
  const text = narrow({
    program,
    words: link.text.slice(program.length).match(/(?:'[^']*'|"[^"]*"|\S)+/g) ?? [],
    files: files
      .filter((file) => isInside(link.folder, file))
      .map((file) => path.posix.relative(link.folder, file)),
  });
  return { isRunner: true, link: text ? { ...link, text } : undefined };
}

export interface Narrowing {
  files: string[];
  /** For code that the harness has altered, which a linter would rightly refuse. */
  withoutLinters?: boolean;
}

/**
 * A check's command for only some test files, or nothing if no runner that is known here would run
 * one of them. What it runs before and after its runner stays.
 */
export function narrowCommand(
  command: string,
  packages: Package[],
  { files, withoutLinters }: Narrowing,
): string | undefined {
  const chains = partsOf(command)
    .map((part) => linksOf(part, packages, files).map((link) => narrowLink(link, files)))
    .filter((chain) => chain.some(({ isRunner, link }) => isRunner && link))
    .map((chain) => chain.flatMap(({ link }) => link ?? []))
    .map((links) => links.filter(({ text }) => !withoutLinters || !LINTER.test(text)));
  return joinCommands(chains.flat().map(commandOf));
}

/** These run a file that they are given even where the project's settings leave it out. */
export const runsAnyFileGiven = (command: string): boolean =>
  /(?:^|[\s/(])(?:pytest|mocha|ava|mvnw?)\s/.test(command);
