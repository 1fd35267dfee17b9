import type { CheckResult, Outcome } from '../../model/run/outcome';
import type { Values } from '../../text/expressions/references';
import { say } from '../../text/message';
import type { Attempt } from '../attempt/context';
import { runChecks } from './checks';

const forgivenIn = (results: CheckResult[]): string[] =>
  results.flatMap(({ name, tests }) => (tests?.known ?? []).map((test) => `${name}: ${test}`));

/**
 * A test that failed on the base branch is forgiven only until some landed story has mended it.
 * `outputs` are the candidate's checks.
 */
export async function brokenAgain(
  attempt: Attempt,
  onto: string,
  outputs: Values,
): Promise<Extract<Outcome, { kind: 'failed' }> | undefined> {
  const { origin, baseline } = attempt.job;
  const forgiven = forgivenIn(outputs.checks as CheckResult[]);
  if (forgiven.length === 0 || onto === origin.startCommit) return undefined;
  const before = await runChecks(attempt, { base: onto, head: onto });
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
