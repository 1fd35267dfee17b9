import { stripVTControlCharacters } from 'node:util';
import type { CheckBaseline, TestSummary } from '../../model/run/baseline';
import type { TestCase } from './junit';

/** One execution of a check. It has no exit status if it was cut off. */
export interface Execution {
  exitCode?: number;
  /** From its reports. */
  tests: TestCase[];
  /** Results that no failure is forgiven by, such as those read from its output. */
  printed?: TestCase[];
  /** The harness asked its runner for a report. */
  wasAsked?: boolean;
  /** The repository's test files that its reports cover. */
  files: string[];
  output: string;
  milliseconds: number;
}

/** What may fail without counting. `files` must all have run. */
export type Allowance = Pick<CheckBaseline, 'failing' | 'exitCode' | 'files'>;

export interface Judgement {
  passed: boolean;
  flaky: boolean;
  tests?: TestSummary;
  /** Test files that ran on the base branch and are still there, but did not run now. */
  unrun: string[];
}

const namesOf = ({ tests }: Execution, wanted: TestCase['status']): string[] =>
  tests.filter(({ status }) => status === wanted).map(({ name }) => name);

export const resultsOf = ({ tests, printed = [] }: Execution): TestCase[] => [...tests, ...printed];

/** It passed, or its reports say which tests failed. */
export const isExplained = (execution: Execution): boolean =>
  execution.exitCode === 0 || namesOf(execution, 'failed').length > 0;

const countRun = ({ tests }: Execution): number =>
  tests.filter(({ status }) => status !== 'skipped').length;

/**
 * Names count as often as they occur, so that one test cannot hide behind another of the same name.
 */
function split(names: string[], others: string[]): { among: string[]; beyond: string[] } {
  const left = new Map<string, number>();
  for (const name of others) left.set(name, (left.get(name) ?? 0) + 1);
  const parts = { among: [] as string[], beyond: [] as string[] };
  for (const name of names) {
    const count = left.get(name) ?? 0;
    left.set(name, count - 1);
    parts[count > 0 ? 'among' : 'beyond'].push(name);
  }
  return parts;
}

/** The failures of `execution` that were seen to pass in one of `others`. */
function passedElsewhere(execution: Execution, others: Execution[]): string[] {
  const failed = namesOf(execution, 'failed');
  return others.reduce<string[]>((found, other) => {
    const gained = split(namesOf(other, 'passed'), namesOf(execution, 'passed')).beyond;
    return [...found, ...split(split(failed, found).beyond, gained).among];
  }, []);
}

/** Above this, a shell says that the command was not found or was killed. */
const LAST_OWN_STATUS = 125;

/**
 * The parts of a joined command as one execution. If a part fails and names no test, no report
 * explains the whole.
 */
export function gather(parts: Execution[]): Execution {
  const failed = parts.filter(({ exitCode }) => exitCode !== 0);
  const isWhole = parts.length === 1 || parts.every(isExplained);
  const codes = parts.map(({ exitCode }) => exitCode);
  return {
    exitCode: codes.every((code) => code !== undefined) ? Math.max(...codes) : undefined,
    tests: isWhole ? parts.flatMap(({ tests }) => tests) : [],
    printed: parts.flatMap((part) => (isWhole ? (part.printed ?? []) : resultsOf(part))),
    wasAsked: parts.some(({ wasAsked }) => wasAsked),
    files: parts.flatMap(({ files }) => files),
    output: (failed.length > 0 ? failed : parts).map(({ output }) => output).join('\n\n'),
    milliseconds: parts.reduce((sum, { milliseconds }) => sum + milliseconds, 0),
  };
}

/** Judges a check by its executions on one tree, of which there is at least one. */
export function judge(executions: Execution[], allowance?: Allowance): Judgement {
  const last = executions.at(-1) as Execution;
  const earlier = executions.slice(0, -1);
  const failing = namesOf(last, 'failed');
  const { among: known, beyond: failed } = split(
    split(failing, passedElsewhere(last, earlier)).beyond,
    allowance?.failing ?? [],
  );
  const flaky = [
    ...new Set(
      executions.flatMap((each) =>
        passedElsewhere(
          each,
          executions.filter((other) => other !== each),
        ),
      ),
    ),
  ];
  const covered = new Set(last.files);
  const unrun =
    last.exitCode === 0 || last.tests.length === 0
      ? []
      : (allowance?.files ?? []).filter((file) => !covered.has(file));

  // A failing status is forgiven only when failing tests explain it, and the suite went on past
  // them.
  const { exitCode = Infinity } = last;
  const expected =
    exitCode === allowance?.exitCode || exitCode === 1 || exitCode === failing.length;
  const whole = earlier.every((each) => countRun(each) <= countRun(last)) && unrun.length === 0;
  const explained =
    exitCode <= LAST_OWN_STATUS && expected && failing.length > 0 && failed.length === 0 && whole;
  const passed = exitCode === 0 || explained;
  const counts = {
    passed: namesOf(last, 'passed').length,
    skipped: namesOf(last, 'skipped').length,
  };
  return {
    passed,
    flaky: passed && earlier.length > 0,
    unrun,
    tests: last.tests.length > 0 ? { ...counts, failed, known, flaky } : undefined,
  };
}

const NO_TESTS = /^\W*(?:No test(?:s| files) found|no tests ran|Could not find '.*test)/im;

export const foundNoTests = ({ tests, output }: Execution): boolean =>
  tests.length === 0 && NO_TESTS.test(stripVTControlCharacters(output));

const dotted = (name: string): string => name.replace(/[/\\]/g, '.');

/**
 * Finds the files behind what reports give as a test's origin: a path from some folder, a module,
 * or a class in one.
 */
export function filesBehind(tests: TestCase[], tracked: string[]): string[] {
  const folders = new Map<string, Set<string>>();
  for (const { origin, folder = '' } of tests) {
    for (const name of [dotted(origin), dotted(origin).replace(/\.[A-Z]\w*$|\$.*/, '')]) {
      folders.getOrInsert(name, new Set()).add(folder);
    }
  }
  folders.delete('test');
  return tracked.filter((file) => {
    const segments = file.split('/');
    const names = segments
      .map((_, from) => segments.slice(from).join('.'))
      .flatMap((name) => [name, name.replace(/\.(?:py|java|kt|scala|groovy|rb|php|cs)$/, '')]);
    return names.some((name) =>
      [...(folders.get(name) ?? [])].some((folder) => file.startsWith(folder)),
    );
  });
}
