import type { CheckResult, Code, Outcome } from '../../model/run/outcome';
import type { Values } from '../../text/expressions/references';
import { say } from '../../text/message';
import type { Attempt } from '../attempt/context';
import { runChecks, runNarrowed } from './checks';
import type { CheckRun } from './passes';
import { filesBehind } from './verdict';

const forgivenIn = (results: CheckResult[]): string[] =>
  results.flatMap(({ name, tests }) => (tests?.known ?? []).map((test) => `${name}: ${test}`));

/** The files of the tests that a commit was forgiven, if each one's can be told. */
async function forgivenFiles(attempt: Attempt, code: Code): Promise<string[] | undefined> {
  const runs = await runChecks(attempt, code, { withTests: true });
  const { tests, cases = [] } = runs.find(({ name }) => name === 'test') ?? {};
  const forgiven = cases.filter(({ name }) => tests?.known.includes(name));
  const tracked = await attempt.repository.listFiles(code.head);
  const origins = new Map(forgiven.map((test) => [`${test.folder} ${test.origin}`, test]));
  const files = [...origins.values()].map((test) => filesBehind([test], tracked));
  return files.every((each) => each.length > 0) ? files.flat() : undefined;
}

/**
 * The run's head has passed the checks, which is remembered. A commit inside a batch has not, and
 * only the forgiven tests matter there.
 */
async function checksBefore(attempt: Attempt, onto: string, candidate: Code): Promise<CheckRun[]> {
  const code = { base: onto, head: onto };
  if (onto === attempt.job.task.source.runHead) return runChecks(attempt, code);
  const testFiles = await forgivenFiles(attempt, candidate);
  return (await runNarrowed(attempt, code, { testFiles })).runs;
}

/**
 * A test that failed on the base branch is forgiven only until some story up to `onto` has mended
 * it. `outputs` are the candidate's checks.
 */
export async function brokenAgain(
  attempt: Attempt,
  onto: string,
  { candidate, outputs }: { candidate: Code; outputs: Values },
): Promise<Extract<Outcome, { kind: 'failed' }> | undefined> {
  const { origin, baseline } = attempt.job;
  const forgiven = forgivenIn(outputs.checks as CheckResult[]);
  if (forgiven.length === 0 || onto === origin.startCommit) return undefined;
  const before = await checksBefore(attempt, onto, candidate);
  // A tree whose checks fail will not land, and this candidate is then made again.
  if (before.some(({ passed }) => !passed)) return undefined;
  const excused = new Set([
    ...forgivenIn(before),
    ...(baseline?.checks ?? []).flatMap(({ name, flaky }) =>
      flaky.map((test) => `${name}: ${test}`),
    ),
  ]);
  const broken = forgiven.filter((test) => !excused.has(test));
  if (broken.length === 0) return undefined;
  const detail = `These tests failed on the base branch, but work that has landed since mended them. With this change they fail again, so they count:\n${broken.map((test) => `- ${test}`).join('\n')}`;
  return {
    kind: 'failed',
    outputs,
    detail,
    reason: say(
      `It breaks tests that an earlier story mended: ${broken[0]}`,
      `它破坏了之前的故事已修好的测试：${broken[0]}`,
    ),
  };
}
