import { textFile } from '../../model/protocol/job';
import { TEST_RESULTS } from '../../model/run/artifacts';
import { baselineOf } from '../../model/run/baseline';
import type { CheckResult, Code, Outcome } from '../../model/run/outcome';
import type { Settings } from '../../model/settings/settings';
import { say } from '../../text/message';
import type { Attempt } from '../attempt/context';
import { isUnscaffolded } from '../workspace/setup';
import { currentBaseline } from './baseline';
import type { TestCase } from './junit';
import { type Check, type Checked, runSuite } from './suite';
import { foundNoTests } from './verdict';

/** A check's result, with its output where it failed, and every test where it wrote a report. */
export type CheckRun = CheckResult & { output?: string; cases?: TestCase[] };

export interface CheckOptions {
  /** The names of the checks to run; by default all. */
  only?: string[];
  /** Where the project has a `test_files` command, the `test` check runs just these files. */
  testFiles?: string[];
  /** Whether a failure is tried once more; by default it is. */
  retry?: boolean;
}

const PASSES_KEPT = 10_000;
const TESTS_EXPLAINED = 30;
const RUNNABLE = /(?:[._-](?:test|spec)|(?:^|\/)test[_-][^/]*|Tests?)\.(?!snap$|json$)\w+$/;

const quote = (word: string): string => `'${word.replaceAll("'", `'\\''`)}'`;

function chosenChecks(
  { checks, test_files }: Settings,
  { only, testFiles }: CheckOptions,
): Check[] {
  const files = testFiles
    ?.map((file) => quote(file.startsWith('-') ? `./${file}` : file))
    .join(' ');
  // A helper, a fixture or a snapshot can matter to any test.
  const narrowed =
    test_files && files && testFiles?.every((file) => RUNNABLE.test(file))
      ? `set -- ${files}; ${test_files}${test_files.includes('$@') ? '' : ' "$@"'}`
      : undefined;
  const chosen = Object.entries(checks).filter(([name]) => !only || only.includes(name));
  return chosen.map(([name, command]) =>
    name === 'test' && narrowed ? { name, command: narrowed, narrowed: true } : { name, command },
  );
}

function explain({ tests, unrun, last }: Checked): string {
  const list = (title: string, lines: string[]): string[] =>
    lines.length > 0
      ? [
          `${title}\n${lines
            .slice(0, TESTS_EXPLAINED)
            .map((line) => `- ${line}`)
            .join('\n')}`,
        ]
      : [];
  const failed = new Set(tests?.failed);
  const failures = last.tests.filter(({ name, status }) => status === 'failed' && failed.has(name));
  return [
    ...list(
      `Tests that fail (${failed.size}):`,
      failures.map(({ name, message = '' }) => `${name}: ${message.trim().split('\n')[0]}`),
    ),
    ...list('These test files ran on the base branch, and did not run now:', unrun),
    ...list(
      'These already failed on the base branch. They do not count, so leave them alone:',
      tests?.known ?? [],
    ),
    last.output,
  ].join('\n\n');
}

function toRun(checked: Checked, commit: string): CheckRun {
  const { name, command, passed, flaky, tests, last } = checked;
  return {
    name,
    command,
    commit,
    passed,
    remembered: false,
    flaky,
    milliseconds: last.milliseconds,
    tests,
    cases: last.tests,
    output: passed ? undefined : explain(checked),
  };
}

const resultOf = ({ output: _output, cases: _cases, ...result }: CheckRun): CheckResult => result;

/**
 * Runs the project's checks on a clean checkout of a commit, unless they have passed on its tree. A
 * check passes if it has no new failure.
 */
export async function runChecks(
  attempt: Attempt,
  code: Code,
  options: CheckOptions = {},
): Promise<CheckRun[]> {
  const { job, machine, repository, log } = attempt;
  const { settings } = job;
  const checks = chosenChecks(settings, options);
  const commit = code.head;
  if (checks.length === 0 || isUnscaffolded(job, commit)) return [];

  // One check may need what an earlier one built, so they are remembered together.
  const key = JSON.stringify([
    job.runId,
    await repository.treeOf(commit),
    settings.setup,
    settings.must_fix,
    checks,
  ]);
  const remembered = machine.passes.get(key);
  if (remembered) {
    log.note('The checks have already passed on this tree.');
    return remembered.map((result) => ({
      ...result,
      commit,
      remembered: true,
      flaky: false,
      milliseconds: 0,
    }));
  }
  const baseline = await currentBaseline(attempt);
  const compared = checks.map((check) => ({
    ...check,
    baseline: baselineOf(baseline, check.name, settings.checks[check.name]),
  }));
  const results = await runSuite(attempt, code, compared, options.retry ?? true);
  // The files may belong to another runner, as browser tests do.
  if (results.some(({ narrowed, passed, last }) => narrowed && !passed && foundNoTests(last))) {
    return runChecks(attempt, code, { ...options, testFiles: undefined });
  }
  const runs = results.map((checked) => toRun(checked, commit));
  if (machine.passes.size > PASSES_KEPT) machine.passes.clear();
  if (runs.every(({ passed }) => passed)) machine.passes.set(key, runs.map(resultOf));
  return runs;
}

/** The checks' verdict on a commit. A failure carries their output, for whoever repairs it. */
export async function judgeByChecks(
  attempt: Attempt,
  code: Code,
): Promise<Extract<Outcome, { kind: 'passed' | 'failed' }>> {
  const runs = await runChecks(attempt, code);
  const outputs = { checks: runs.map(resultOf) };
  const tests = runs.flatMap(({ name: check, tests: summary, cases = [] }) => {
    const known = new Set(summary?.known);
    const flaky = new Set(summary?.flaky);
    const statusOf = ({ name, status }: { name: string; status: string }): string => {
      if (flaky.has(name)) return 'flaky';
      return status === 'failed' && known.has(name) ? 'known' : status;
    };
    return cases.map(({ origin: _origin, folder: _folder, ...test }) =>
      JSON.stringify({
        check,
        ...test,
        status: statusOf(test),
      }),
    );
  });
  if (tests.length > 0) {
    attempt.produced.artifacts.push(textFile(TEST_RESULTS, `[\n${tests.join(',\n')}\n]\n`));
  }
  const failed = runs.filter(({ passed }) => !passed);
  if (failed.length === 0) return { kind: 'passed', outputs, code };

  const detail = failed
    .map(
      ({ name, command, output }) =>
        `The check "${name}" (\`${command}\`) failed on a clean checkout:\n\n${output}`,
    )
    .join('\n\n');
  attempt.produced.artifacts.push(textFile('check-output.txt', detail));
  const names = failed.map(({ name }) => name).join(', ');
  return {
    kind: 'failed',
    outputs,
    code,
    detail,
    reason: say(`These checks failed: ${names}`, `以下检查未通过：${names}`),
  };
}
