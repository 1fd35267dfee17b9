import type { Criterion } from '../../model/definitions/fields';
import type { TestCase } from '../checks/junit';
import type { CheckRun } from '../checks/passes';
import { type Observation, failedAmong, fateOf, resultsOfTest } from './observation';

/** Whose turn it is, once the checks have run with a validator's tests. */
export type AcceptanceVerdict =
  | { kind: 'pass' }
  /** The coder's. Where the runner names no tests, the list is empty. */
  | { kind: 'testsFail'; failures: TestCase[] }
  /** The validator's: its files break lint, types or other tests, or do not load. */
  | { kind: 'checksBroken'; runs: CheckRun[] }
  /** The validator's: the checks pass, and did not run these. */
  | { kind: 'neverRan'; tests: NonNullable<Criterion['test']>[] };

const DOES_NOT_PARSE = /SyntaxError|IndentationError|ReferenceError|NameError/;

export function judgeAcceptance(
  runs: CheckRun[],
  seen: Observation,
  criteria: Criterion[],
): AcceptanceVerdict {
  const failed = runs.filter(({ passed }) => !passed);
  const hasFailures = (run: CheckRun): boolean =>
    run.name === 'test' || failedAmong(run.results ?? []).length > 0;
  const broken = failed.filter((run) => !hasFailures(run));
  if (broken.length > 0) return { kind: 'checksBroken', runs: broken };

  if (failed.length > 0) {
    const failures = failedAmong(seen.tests);
    if (failures.length > 0) return { kind: 'testsFail', failures };
    const namesOthers = failed.some(({ results = [] }) => results.length > 0);
    const isOwnFailure =
      seen.tests.length === 0 && (!namesOthers || failedAmong(seen.wholeFiles).length > 0);
    const loads = fateOf([], seen) === 'fails' && !DOES_NOT_PARSE.test(seen.output);
    return isOwnFailure && loads
      ? { kind: 'testsFail', failures: [] }
      : { kind: 'checksBroken', runs: failed };
  }

  const hasReports = runs.some(({ cases = [] }) => cases.length > 0);
  const tests = criteria
    .flatMap(({ test }) => test ?? [])
    .filter((test) => {
      const isOwn = ({ origin }: TestCase): boolean => origin === test.file;
      if (!seen.tests.some(isOwn)) return hasReports && !seen.wholeFiles.some(isOwn);
      return !resultsOfTest(seen, test).some(({ status }) => status === 'passed');
    });
  return tests.length > 0 ? { kind: 'neverRan', tests } : { kind: 'pass' };
}
