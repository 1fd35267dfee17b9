import type { TestCase } from '../checks/junit';
import type { CheckRun } from '../checks/passes';
import { type TestFile, isWholeFile, resultsIn, resultsNamed } from '../checks/test-names';

/** What some test files did on one tree. */
export interface Observation {
  failed: boolean;
  timedOut: boolean;
  /** The results of their named tests, where the runner gives any. */
  tests: TestCase[];
  /** The results of those files that the runner reports only as a whole. */
  wholeFiles: TestCase[];
  output: string;
}

export function observe(runs: CheckRun[], files: TestFile[]): Observation {
  const all = runs.flatMap(({ results = [] }) => results);
  const own = files.flatMap((file) =>
    resultsIn(all, file).map((test) => ({
      test: { ...test, origin: file.path },
      isWhole: isWholeFile(test, file.path),
    })),
  );
  return {
    failed: runs.some(({ passed }) => !passed),
    timedOut: runs.some(({ timedOut }) => timedOut),
    tests: own.flatMap(({ test, isWhole }) => (isWhole ? [] : test)),
    wholeFiles: own.flatMap(({ test, isWhole }) => (isWhole ? test : [])),
    output: runs.flatMap(({ output }) => output ?? []).join('\n\n'),
  };
}

/** `missing`: it failed, or never began, because something that it uses is not there. */
export type Fate = 'passes' | 'fails' | 'missing';

const NOT_THERE =
  /Cannot find (?:module|package)|MODULE_NOT_FOUND|Failed to (?:load|resolve)|does not provide an export|is not a (?:function|constructor)|undefined\W+(?:to (?:be|equal)\W+)?function|ModuleNotFoundError|ImportError|has no attribute|undefined: |(?:build|setup) failed|cannot find (?:symbol|function|value|type)|COMPILATION ERROR|Compilation failed|unresolved (?:import|reference)|LoadError/i;

const failureFate = (text: string): Fate => (NOT_THERE.test(text) ? 'missing' : 'fails');

export const failedAmong = (tests: TestCase[]): TestCase[] =>
  tests.filter(({ status }) => status === 'failed');

const isSame = (a: TestCase, b: TestCase): boolean => a.origin === b.origin && a.name === b.name;

/** The results, on another tree, of tests that passed on the story's own. */
const resultsOfSame = (passing: TestCase[], { tests }: Observation): TestCase[] =>
  tests.filter((test) => passing.some((each) => isSame(each, test)));

/**
 * What became of tests on the code from before the story. Only where none has a name does the output
 * as a whole decide.
 */
export function fateOf(passing: TestCase[], seen: Observation): Fate {
  if (!seen.failed) return 'passes';
  if (passing.length === 0) return failureFate(seen.output);
  const results = resultsOfSame(passing, seen);
  const fates = failedAmong(results).map(({ message = '' }) => failureFate(message));
  if (fates.length > 0) return fates.includes('fails') ? 'fails' : 'missing';
  return results.length < passing.length ? 'missing' : 'passes';
}

/** `unclear`: the emptied code did not compile or load, so the tests never ran. */
export type Notice = 'noticed' | 'unnoticed' | 'unclear';

/** Whether tests that pass on the story notice that some of its functions were emptied. */
export function noticeOf(passing: TestCase[], seen: Observation): Notice {
  if (!seen.failed) return 'unnoticed';
  if (seen.timedOut) return 'noticed';
  if (passing.length === 0) {
    const othersFailed = seen.wholeFiles.length > 0 && failedAmong(seen.wholeFiles).length === 0;
    return othersFailed ? 'unnoticed' : 'noticed';
  }
  const results = resultsOfSame(passing, seen);
  if (failedAmong(results).length > 0) return 'noticed';
  return results.length < passing.length ? 'unclear' : 'unnoticed';
}

export const resultsOfTest = (
  { tests }: Observation,
  { file, name }: { file: string; name: string },
): TestCase[] =>
  resultsNamed(
    tests.filter(({ origin }) => origin === file),
    name,
  );
