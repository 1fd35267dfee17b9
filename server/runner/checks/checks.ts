import { stripVTControlCharacters } from 'node:util';
import { z } from 'zod';
import { textFile } from '../../model/protocol/job';
import { TEST_RESULTS } from '../../model/run/artifacts';
import { baselineOf } from '../../model/run/baseline';
import type { Code, Outcome } from '../../model/run/outcome';
import { readParameters } from '../../stories/parameters';
import { say } from '../../text/message';
import type { Attempt } from '../attempt/context';
import { isRunnableTest } from '../audit/file-kinds';
import { isUnscaffolded } from '../workspace/setup';
import { affectedTests } from './affected';
import { currentBaseline } from './baseline';
import { asArgument, narrowCommand } from './narrow';
import { refuseOwnFlaky } from './own-flaky';
import { packagesFor } from './packages';
import { type CheckRun, resultOf } from './passes';
import type { Check, Checked } from './run-check';
import { runSuite } from './suite';
import { foundNoTests, resultsOf } from './verdict';

export interface CheckOptions {
  /** The names of the checks to run; by default all. */
  only?: string[];
  /** The `test` check runs just these files, where the harness can tell it how. */
  testFiles?: string[];
  /** Whether a failure is tried once more; by default it is. */
  retry?: boolean;
  /** Once a check has failed, no slow one starts. */
  stopsEarly?: boolean;
  /** A pass that is remembered counts only with its single tests' results. */
  withTests?: boolean;
  /** The code was altered on purpose: linters are left out, and this is its time limit. */
  alteredSeconds?: number;
}

const TESTS_EXPLAINED = 30;

function withOwnCommand(command: string | undefined, files: string[]): string | undefined {
  if (!command || !files.every(isRunnableTest)) return undefined;
  const words = files.map(asArgument).join(' ');
  return `set -- ${words}; ${command}${command.includes('$@') ? '' : ' "$@"'}`;
}

async function narrowedTest(
  { job: { settings }, repository }: Attempt,
  commit: string,
  { testFiles: files = [], alteredSeconds }: CheckOptions,
): Promise<string | undefined> {
  const { test } = settings.checks;
  if (!test || files.length === 0) return undefined;
  const narrowing = { files, withoutLinters: alteredSeconds !== undefined };
  return (
    withOwnCommand(settings.test_files, files) ??
    narrowCommand(test, await packagesFor(repository, commit, [test]), narrowing)
  );
}

async function chosenChecks(
  attempt: Attempt,
  commit: string,
  options: CheckOptions,
): Promise<Check[]> {
  const narrowed = await narrowedTest(attempt, commit, options);
  return Object.entries(attempt.job.settings.checks)
    .filter(([name]) => options.only?.includes(name) ?? true)
    .map(([name, command]) =>
      name === 'test' && narrowed ? { name, command: narrowed, narrowed: true } : { name, command },
    );
}

/** Colours and passing tests tell whoever repairs a failure nothing, and cost tokens. */
const withoutNoise = (output: string): string =>
  stripVTControlCharacters(output).replace(
    /^[ \t]*(?:[✔✓] |ok \d+ |--- PASS: |=== (?:RUN|PAUSE|CONT) |PASS |test .* \.\.\. ok$|\S+::\S+ PASSED\b).*\n/gm,
    '',
  );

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
    withoutNoise(last.output),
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
    timedOut: last.exitCode === undefined,
    cases: last.tests,
    results: resultsOf(last),
    output: passed ? undefined : explain(checked),
  };
}

const isSameCheck = (a: Check, b: Check): boolean => a.name === b.name && a.command === b.command;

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
  const commit = code.head;
  const checks = await chosenChecks(attempt, commit, options);
  if (checks.length === 0 || isUnscaffolded(job, commit)) return [];

  // One check may need what an earlier one built, so they are remembered together.
  const tree = await repository.treeOf(commit);
  const keyOf = (chosen: Check[]): string =>
    JSON.stringify([job.runId, tree, settings.setup, settings.must_fix, chosen]);
  const all = Object.entries(settings.checks).map(([name, command]) => ({ name, command }));
  const remembered = [checks, all]
    .map((chosen) => machine.passes.find(keyOf(chosen), options.withTests))
    .map((runs) => runs?.filter((run) => checks.some((check) => isSameCheck(check, run))))
    .find((runs) => runs?.length === checks.length);
  if (remembered) {
    log.note('The checks have already passed on this tree.');
    return remembered.map((run) => ({
      ...run,
      commit,
      remembered: true,
      flaky: false,
      milliseconds: 0,
    }));
  }
  const baseline = await currentBaseline(attempt);
  const compared = checks.map((check) => ({
    ...check,
    limitSeconds: options.alteredSeconds,
    baseline: baselineOf(baseline, check.name, settings.checks[check.name]),
  }));
  const { retry = true, stopsEarly } = options;
  const results = await runSuite(attempt, code, compared, { retry, stopsEarly });
  // The files may belong to another runner, as browser tests do.
  if (results.some(({ narrowed, passed, last }) => narrowed && !passed && foundNoTests(last))) {
    return runChecks(attempt, code, { ...options, testFiles: undefined });
  }
  const runs: CheckRun[] = [];
  for (const checked of results) {
    runs.push(toRun(await refuseOwnFlaky(attempt, code, checked), commit));
  }
  if (runs.every(({ passed }) => passed)) machine.passes.add(keyOf(checks), runs);
  return runs;
}

/**
 * Nothing else has tried the command for single files, and it may fail whatever the code. So its
 * failure counts only once the whole check shows it too. `options` are those that gave `runs`.
 */
export async function runNarrowed(
  attempt: Attempt,
  code: Code,
  narrowed: CheckOptions,
): Promise<{ runs: CheckRun[]; options: CheckOptions }> {
  const runs = await runChecks(attempt, code, narrowed);
  const isInDoubt = runs.some(
    ({ name, command, passed }) =>
      name === 'test' && !passed && command !== attempt.job.settings.checks.test,
  );
  if (!isInDoubt) return { runs, options: narrowed };
  const options = { ...narrowed, testFiles: undefined };
  return { runs: await runChecks(attempt, code, options), options };
}

export const describeFailures = (runs: CheckRun[]): string =>
  runs
    .filter(({ passed }) => !passed)
    .map(
      ({ name, command, output }) =>
        `The check "${name}" (\`${command}\`) failed on a clean checkout:\n\n${output}`,
    )
    .join('\n\n');

/** The checks' verdict on a commit. A failure carries their output, for whoever repairs it. */
export async function judgeByChecks(
  attempt: Attempt,
  code: Code,
): Promise<Extract<Outcome, { kind: 'passed' | 'failed' }>> {
  const { own_tests_first } = readParameters(attempt.job, {
    own_tests_first: z.boolean().optional(),
  });
  const testFiles = own_tests_first ? await affectedTests(attempt, code) : undefined;
  const { runs } = await runNarrowed(attempt, code, { testFiles, stopsEarly: true });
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

  const detail = describeFailures(runs);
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
