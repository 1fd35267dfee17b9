import type { Job } from '../../model/protocol/job';
import { checkSeconds, commandLimit } from '../../model/run/baseline';

const NAMES_SHOWN = 30;
const SLOW_SECONDS = 60;

const listed = (names: string[]): string =>
  `${names
    .slice(0, NAMES_SHOWN)
    .map((name) => `\n- ${name}`)
    .join('')}${names.length > NAMES_SHOWN ? `\n- and ${names.length - NAMES_SHOWN} more` : ''}`;

/** What an agent should know about the checks, so that it spends no time on what is not its own. */
export function adviceOnChecks({
  settings: { test_files, must_fix = [], services = {} },
  baseline,
  skill,
}: Job): string[] {
  const checks = baseline?.checks ?? [];
  const failing = checks
    .filter(({ name }) => !must_fix.includes(name))
    .flatMap((check) => check.failing);
  const flaky = checks.flatMap((check) => check.flaky);
  const seconds = checkSeconds(baseline);
  const variables = Object.values(services).flatMap(({ env }) => Object.keys(env));
  return [
    seconds >= SLOW_SECONDS &&
      `Together the checks take about ${Math.round(seconds / 60)} min, so do not run them all.`,
    skill.effect === 'write' &&
      `Run the tests near your change${test_files ? `, by giving their paths to \`${test_files}\`` : ''}. The harness runs the whole suite.`,
    skill.effect !== 'write' &&
      'Where `test-results.json` is in the input folder, it holds the result of every test as the harness ran it. Read it instead of running them again.',
    failing.length > 0 &&
      `These tests already fail on the base branch. They do not count against you; leave them alone unless your story is about them:${listed(failing)}`,
    flaky.length > 0 && `These tests are flaky:${listed(flaky)}`,
    must_fix.length > 0 &&
      `These checks fail on the base branch, and no story lands until they pass: ${must_fix.join(', ')}.`,
    skill.setup &&
      variables.length > 0 &&
      `Services were started for you alone, and are thrown away afterwards. They are named in: ${variables.join(', ')}.`,
  ].filter((line) => typeof line === 'string');
}

/** Claude Code stops a command after two minutes unless it is told otherwise. */
export function bashLimits({ baseline, settings }: Job): Record<string, string> {
  const seconds = checkSeconds(baseline);
  const longest = Math.max(commandLimit(seconds), settings.check_timeout ?? 0);
  return {
    BASH_DEFAULT_TIMEOUT_MS: String(Math.max(120, 3 * seconds) * 1000),
    BASH_MAX_TIMEOUT_MS: String(Math.ceil(longest) * 1000),
  };
}
