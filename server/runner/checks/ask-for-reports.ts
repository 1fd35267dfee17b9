import path from 'node:path';
import { splitAtSeparators } from '../../text/shell/parse';

/** Relative, so that each package of a monorepo writes its own. */
export const OWN_REPORT = 'harness-junit.xml';
export const OWN_JEST_REPORT = 'harness-jest.json';

/** A `package.json`, and the folder that it is in. */
export interface Package {
  folder: string;
  scripts: Record<string, string>;
  hasJestJunit: boolean;
}

const PYTEST = `--junitxml=${OWN_REPORT}`;
const NODE_TEST = `--test-reporter=spec --test-reporter-destination=stdout --test-reporter=junit --test-reporter-destination=${OWN_REPORT}`;
const JEST = {
  JEST_JUNIT_OUTPUT_NAME: OWN_REPORT,
  JEST_JUNIT_ADD_FILE_ATTRIBUTE: 'true',
  JEST_JUNIT_REPORT_TEST_SUITE_ERRORS: 'true',
};

const NODE_RUNNER = /\b(?:node|tsx)\b.* --test(?: |$)/;
const RUNS_SCRIPT =
  /^(npm|pnpm|yarn)((?: (?:-r|--recursive|--no-bail|--no-sort|--if-present|--workspaces|-ws|-s|--silent))*)(?: run)?((?: --[\w-]+)*) (\w[\w:-]*)( .*)?$/;
const runs = (program: string, text: string): boolean =>
  new RegExp(
    `^(?:\\w+=\\S* |cross-env |npx |pnpm (?:exec )?|yarn )*${program}(?: [^&|;<>#]*)?$`,
  ).test(text) && !/--reporter|--outputFile|\bbench\b/.test(text);

/** The package script that a simple command calls, in its own package or in all of them. */
export function scriptCalledBy(text: string) {
  const [, manager, before, after, script, rest = ''] = RUNS_SCRIPT.exec(text) ?? [];
  if (!manager || !script) return undefined;
  const everywhere = / (?:-r|--recursive|--workspaces|-ws)\b/.test(`${before}${after}${rest}`);
  const hasArguments = rest.replace(/ (?:--workspaces|-ws|--if-present)/g, '') !== '';
  return { manager, script, everywhere, hasArguments };
}

/** What one simple command runs in the end: itself, or a script of one or of all packages. */
function resolve(
  text: string,
  folder: string,
  packages: Package[],
): { bodies: string[]; dashes: string } {
  const { manager, script = '', everywhere } = scriptCalledBy(text) ?? {};
  const chosen = packages.filter((each) =>
    everywhere ? each.folder !== folder : each.folder === folder,
  );
  const bodies = manager
    ? chosen.flatMap(({ scripts }) =>
        Object.hasOwn(scripts, script) ? [String(scripts[script])] : [],
      )
    : [];
  return bodies.length > 0
    ? { bodies, dashes: manager === 'npm' && !/ --(?: |$)/.test(text) ? ' --' : '' }
    : { bodies: [text], dashes: '' };
}

/** pnpm leaves out the packages that depend on one that failed, so a red test would hide theirs. */
function inEveryPackage(part: string): string {
  const { manager, script, everywhere } = scriptCalledBy(part.trim()) ?? {};
  if (manager !== 'pnpm' || script !== 'test' || !everywhere) return part;
  const missing = ['--no-bail', '--no-sort'].filter((flag) => !part.includes(flag));
  return part.replace('pnpm', ['pnpm', ...missing].join(' '));
}

/**
 * Has the test runners that can write a report do so. A command that is not understood is left exactly
 * as it is. `runs` is what it runs in the end.
 */
export function askForReports(
  command: string,
  packages: Package[],
  variables: Record<string, string> = {},
): { command: string; env: Record<string, string>; runs: string[] } {
  let folder = '.';
  const all: string[] = [];
  const written = splitAtSeparators(command).map(inEveryPackage);
  const parts = written.map((part) => {
    const text = part.trim();
    const entered = /^cd '?([^']+)'?$/.exec(text)?.[1];
    if (entered || text === ')') folder = entered ? path.posix.join(folder, entered, '.') : '.';
    const { bodies, dashes } = resolve(text, folder, packages);
    // Reports from only some of the packages would explain away a failure in the others.
    if (
      bodies.length === 1 ||
      bodies.every((body) => NODE_RUNNER.test(body)) ||
      bodies.every((body) => runs('jest', body))
    ) {
      all.push(...bodies);
    }
    const plain = !/[|&<>#`]/.test(text) && !/['"]/.test(text.replace(/'[^']*'|"[^"]*"/g, ''));
    const add = (flags: string): string =>
      plain ? part.replace(text, () => `${text}${dashes} ${flags}`) : part;
    if (bodies.every((body) => runs('vitest', body))) {
      return add(`--reporter=default --reporter=junit --outputFile.junit=${OWN_REPORT}`);
    }
    const canReport = packages.some(
      (each) => each.hasJestJunit && [folder, '.'].includes(each.folder),
    );
    if (!bodies.every((body) => runs('(?:jest|react-scripts test)', body))) return part;
    return add(
      canReport
        ? '--reporters=default --reporters=jest-junit'
        : `--json --outputFile=${OWN_JEST_REPORT}`,
    );
  });
  const mentions = (pattern: RegExp): boolean => all.some((body) => pattern.test(body));
  const added = (name: string, options: string): Record<string, string> => ({
    [name]: `${variables[name] ?? ''} ${options}`.trim(),
  });
  const env = {
    ...(mentions(/\bpytest\b/) && !mentions(/junit/) && added('PYTEST_ADDOPTS', PYTEST)),
    ...(mentions(NODE_RUNNER) && !mentions(/--test-reporter/) && added('NODE_OPTIONS', NODE_TEST)),
    ...(mentions(/\bjest\b/) && JEST),
  };
  return { command: parts.join(''), env, runs: all };
}
