import type { CheckResult } from '../../model/run/outcome';
import type { TestCase } from './junit';

/** A check's result, with its output where it failed. */
export type CheckRun = CheckResult & {
  output?: string;
  timedOut?: boolean;
  /** Every test in its reports. */
  cases?: TestCase[];
  /** The same or, where it wrote no report, the tests that it printed. */
  results?: TestCase[];
};

export function resultOf(run: CheckRun): CheckResult {
  const { name, command, commit, passed, remembered, flaky, milliseconds, tests } = run;
  return { name, command, commit, passed, remembered, flaky, milliseconds, tests };
}

const PASSES_KEPT = 10_000;
const KEPT_WITH_TESTS = 32;

function keep<Value>(map: Map<string, Value>, key: string, value: Value, most: number): void {
  map.set(key, value);
  for (const oldest of map.keys().take(Math.max(0, map.size - most))) map.delete(oldest);
}

/** Checks that have passed on this runner. Single tests' results are large, so few keep them. */
export class Passes {
  private readonly brief = new Map<string, CheckRun[]>();
  private readonly whole = new Map<string, CheckRun[]>();
  private readonly pickedUp = new Map<string, string[]>();

  add(key: string, runs: CheckRun[]): void {
    keep(this.brief, key, runs.map(resultOf), PASSES_KEPT);
    keep(this.whole, key, runs, KEPT_WITH_TESTS);
  }

  /** Notes test files that a run's whole suite was seen to run. */
  addPickedUp(runId: string, files: string[]): void {
    keep(this.pickedUp, runId, [...this.filesPickedUp(runId), ...files], KEPT_WITH_TESTS);
  }

  filesPickedUp(runId: string): string[] {
    return this.pickedUp.get(runId) ?? [];
  }

  find(key: string, withTests = false): CheckRun[] | undefined {
    return (withTests ? this.whole : this.brief).get(key);
  }
}
