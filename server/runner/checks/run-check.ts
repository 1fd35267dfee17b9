import type { CheckBaseline } from '../../model/run/baseline';
import type { Attempt } from '../attempt/context';
import { type Checkout, execute } from './execute';
import { failedFor } from './unrun';
import { type Allowance, type Execution, type Judgement, judge, resultsOf } from './verdict';

export interface Check {
  name: string;
  command: string;
  baseline?: CheckBaseline;
  /** It runs only some of the test files. */
  narrowed?: boolean;
  limitSeconds?: number;
}

export interface Checked extends Check, Judgement {
  first: Execution;
  last: Execution;
  /** Known only on the base branch: it wrote files that a later check may read. */
  leavesFiles?: boolean;
}

const TRIES = 2;
/** For a test that the base branch has already shown to be flaky. */
const TRIES_WHEN_FLAKY = 4;

async function allowanceFor(
  { job, repository }: Attempt,
  commit: string,
  { name, baseline, narrowed }: Check,
): Promise<Allowance | undefined> {
  if (baseline?.state !== 'named' || job.settings.must_fix?.includes(name)) return undefined;
  const tracked = new Set(narrowed ? [] : await repository.listFiles(commit));
  return { ...baseline, files: baseline.files?.filter((file) => tracked.has(file)) };
}

/** A suite that named its tests on the base branch, and now names none, has not passed them. */
function expectTests({ baseline, narrowed }: Check, execution: Execution): Execution {
  const isSilent = execution.exitCode === 0 && resultsOf(execution).length === 0;
  return baseline?.namesTests && !narrowed && isSilent
    ? failedFor(execution, 'No test ran, although on the base branch tests do.')
    : execution;
}

/** Runs one check, and again if it fails and `retry` allows that. */
export async function runCheck(
  attempt: Attempt,
  checkout: Checkout,
  check: Check,
  retry: boolean,
): Promise<Checked> {
  const { name, command, baseline, limitSeconds } = check;
  const allowance = await allowanceFor(attempt, checkout.commit, check);
  const executions: Execution[] = [];
  for (;;) {
    attempt.log.note(`${name}: ${command}`);
    // A failure is forgiven only by an old result or a second try, and must then hide nothing.
    const linkByLink = allowance !== undefined || executions.length > 0;
    const manner = { usualMs: baseline?.milliseconds, limitSeconds, linkByLink };
    const last = expectTests(check, await execute(attempt, checkout, command, manner));
    executions.push(last);
    // A check may rewrite files, as a linter with --fix does, and then it would not be this tree
    // that is tried next.
    await checkout.workspace.restoreTracked(attempt.repository, checkout.commit);
    const judgement = judge(executions, allowance);
    const { failed = [], known = [] } = judgement.tests ?? {};
    const tries =
      failed.length > 0 && failed.every((test) => baseline?.flaky.includes(test))
        ? TRIES_WHEN_FLAKY
        : TRIES;
    if (!judgement.passed && retry && last.exitCode !== undefined && executions.length < tries) {
      continue;
    }
    attempt.log.note(
      `${name} ${judgement.passed ? 'passed' : 'failed'}${known.length > 0 ? `, leaving aside ${known.length} that already failed` : ''}`,
      !judgement.passed,
    );
    return { ...check, ...judgement, first: executions[0] ?? last, last };
  }
}
