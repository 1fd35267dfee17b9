import { availableParallelism } from 'node:os';
import { isSlow } from '../../model/run/baseline';
import type { Code } from '../../model/run/outcome';
import { sharedDatabases } from '../../model/settings/variable';
import { oneAtATime } from '../../system/one-at-a-time';
import type { Attempt } from '../attempt/context';
import { readStoryChange } from '../audit/story-change';
import { ensureSetup } from '../workspace/setup';
import { inSequences, lanesFor, usualMs } from './check-order';
import type { Checkout } from './execute';
import { wroteSince } from './left-files';
import { packagesFor } from './packages';
import { type Check, type Checked, runCheck } from './run-check';

export interface SuiteOptions {
  retry: boolean;
  /** Once a check has failed, no slow one starts. */
  stopsEarly?: boolean;
  /** Finds out which checks leave files behind. */
  watchesFiles?: boolean;
}

/** What the lanes of one suite share. */
interface Progress {
  waiting: Check[][];
  results: Checked[];
}

/** Workspaces in which this runner is running checks. */
let busyLanes = 0;

function setupFailure({ job }: Attempt, output: string): Checked {
  const last = { tests: [], files: [], output, milliseconds: 0 };
  const command = job.settings.setup ?? '';
  return { name: 'setup', command, passed: false, flaky: false, unrun: [], first: last, last };
}

const takesTurns = ({ job }: Attempt): boolean =>
  job.settings.checks_take_turns ?? sharedDatabases(job.settings, job.variables).length > 0;

/** Checks that share a database would empty each other's tables. */
function inTurn<T>(attempt: Attempt, work: () => Promise<T>): Promise<T> {
  if (!takesTurns(attempt)) return work();
  return oneAtATime(`database ${attempt.job.projectId}`, work, () =>
    attempt.log.note('Waiting for other checks, which use the same database.'),
  );
}

/** What the base branch showed of a check holds only while its scripts and settings do. */
async function areDefinedAsOnBase(attempt: Attempt, commit: string): Promise<boolean> {
  const base = attempt.job.origin.startCommit;
  const changed = await readStoryChange(attempt, { base, head: commit });
  return !changed.some(({ kind, putBack }) => putBack && ['settings', 'manifest'].includes(kind));
}

async function sequencesOf(attempt: Attempt, commit: string, checks: Check[]): Promise<Check[][]> {
  const sequences = inSequences(checks);
  const isWorthIt = sequences.length > 1 && isSlow(usualMs(checks));
  return isWorthIt && (await areDefinedAsOnBase(attempt, commit)) ? sequences : [checks];
}

async function runWaiting(
  attempt: Attempt,
  checkout: Checkout,
  { waiting, results }: Progress,
  { retry, stopsEarly, watchesFiles }: SuiteOptions,
): Promise<void> {
  for (let sequence = waiting.shift(); sequence; sequence = waiting.shift()) {
    for (const check of sequence) {
      const hasFailed = results.some(({ passed }) => !passed);
      if (stopsEarly && hasFailed && isSlow(usualMs([check]))) {
        attempt.log.note(`${check.name} is slow, and is left until the other checks pass.`);
        break;
      }
      const startedAt = Date.now();
      const checked = await runCheck(attempt, checkout, check, retry);
      const leavesFiles = watchesFiles && (await wroteSince(checkout.workspace, startedAt));
      results.push({ ...checked, leavesFiles });
    }
  }
}

/** Sets a clean checkout up and runs waiting checks in it. Gives the output of a failed `setup`. */
async function runLane(
  attempt: Attempt,
  code: Code,
  progress: Progress,
  options: SuiteOptions,
): Promise<string | undefined> {
  const commit = code.head;
  const commands = progress.waiting.flat().map(({ command }) => command);
  busyLanes += 1;
  try {
    return await attempt.machine.workspaces.use(attempt, 'check', code, async (workspace) => {
      const failure = await ensureSetup(attempt, workspace, commit);
      if (failure !== undefined) return failure;
      const packages = await packagesFor(attempt.repository, commit, commands);
      const checkout = { workspace, commit, packages };
      await inTurn(attempt, () => runWaiting(attempt, checkout, progress, options));
      return undefined;
    });
  } finally {
    busyLanes -= 1;
  }
}

/**
 * Runs checks on clean checkouts: side by side where they allow it and cores are idle. The results
 * are in the checks' order. If `setup` fails, it is the only one.
 */
export async function runSuite(
  attempt: Attempt,
  code: Code,
  checks: Check[],
  options: SuiteOptions,
): Promise<Checked[]> {
  const progress: Progress = {
    waiting: await sequencesOf(attempt, code.head, checks),
    results: [],
  };
  const idleCores = takesTurns(attempt) ? 1 : availableParallelism() - busyLanes;
  const length = lanesFor(progress.waiting, idleCores);
  const lanes = Array.from({ length }, () => runLane(attempt, code, progress, options));
  // No lane may outlive an error in another.
  await Promise.allSettled(lanes);
  const failure = (await Promise.all(lanes)).find((output) => output !== undefined);
  if (failure !== undefined) return [setupFailure(attempt, failure)];
  return checks.flatMap((check) => progress.results.filter(({ name }) => name === check.name));
}
