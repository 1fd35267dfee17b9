import type { Message } from '../../text/message';
import type { Commands, Settings } from '../settings/settings';

/** What a check's JUnit reports said, by test name. */
export interface TestSummary {
  passed: number;
  skipped: number;
  /** New failures. */
  failed: string[];
  /** They fail on the base branch too, and do not count. */
  known: string[];
  /** They failed, and passed, on this same tree. */
  flaky: string[];
}

/** How one check does on the base branch. */
export interface CheckBaseline {
  name: string;
  command: string;
  /**
   * `named`: it fails, and its reports say in which tests. `red`: it fails, and nothing says where.
   */
  state: 'green' | 'named' | 'red';
  milliseconds: number;
  failing: string[];
  flaky: string[];
  /** It names the tests that it runs, every time. */
  namesTests?: boolean;
  /** It wrote files that a later check may read, as a build does. */
  leavesFiles?: boolean;
  /** Where it finds test files by a pattern, as far as its reports show. */
  testPlaces?: string[];
  /** For `named`: its exit status, and the test files that its reports cover. */
  exitCode?: number;
  files?: string[];
}

export interface Baseline {
  setup?: string;
  checks: CheckBaseline[];
  notices?: Message[];
}

export const baselineOf = (
  baseline: Baseline | undefined,
  name: string,
  command: string | undefined,
): CheckBaseline | undefined =>
  baseline?.checks.find((check) => check.name === name && check.command === command);

/** A baseline speaks only for the commands that it was taken with. */
export const covers = (baseline: Baseline, { setup, checks }: Settings): boolean =>
  baseline.setup === setup &&
  Object.entries(checks).every(([name, command]) => baselineOf(baseline, name, command));

export const checkSeconds = (baseline: Baseline | undefined): number =>
  Math.ceil(
    (baseline?.checks ?? []).reduce((sum, { milliseconds }) => sum + milliseconds, 0) / 1000,
  );

/** Quicker checks simply run, whole and every time, and so find a fault sooner. */
export const isSlow = (milliseconds: number): boolean => milliseconds >= 5000;

export const hasSlowChecks = (baseline: Baseline | undefined): boolean =>
  isSlow(1000 * checkSeconds(baseline));

const USUAL_STEP_SECONDS = 1800;
const SHORTEST_LIMIT_SECONDS = 600;
/** Room for a suite that grows, on a machine that runs several at once. */
const HEADROOM = 5;

/** Seconds for one command that took `seconds` on the base branch. */
export const commandLimit = (seconds: number): number =>
  Math.max(SHORTEST_LIMIT_SECONDS, Math.ceil(HEADROOM * seconds));

/**
 * A step that may run the checks gets time for them on top. One whose author set a short limit
 * keeps it.
 */
export const stepLimit = (timeout: number, baseline: Baseline | undefined): number =>
  timeout < USUAL_STEP_SECONDS ? timeout : timeout + HEADROOM * checkSeconds(baseline);

export const hasChecks = ({ checks }: Commands): boolean => Object.keys(checks ?? {}).length > 0;
