import type { Job } from '../../model/protocol/job';
import { type Baseline, type CheckBaseline, covers } from '../../model/run/baseline';
import { oneAtATime } from '../../system/one-at-a-time';
import { failingLines } from '../../text/failing-lines';
import { say } from '../../text/message';
import { Refusal } from '../../text/refusal';
import type { Attempt } from '../attempt/context';
import { isUnscaffolded } from '../workspace/setup';
import { missingManager } from './missing-manager';
import type { Checked } from './run-check';
import { runSuite } from './suite';
import { placesOf } from './test-places';
import { foundNoTests, resultsOf } from './verdict';

const RETAKEN_KEPT = 100;
const OUTPUT_SHOWN = 2000;

/** Baselines for commands that were changed after their run began. */
const retaken = new Map<string, { baseline: Baseline; refusal?: Refusal }>();

/** Other runners skip their report when they find that nothing has changed. */
const alwaysNamesTests = ({ name, last }: Checked): boolean =>
  name === 'test' &&
  (last.tests.length === 0 || last.wasAsked === true) &&
  resultsOf(last).some(({ status }) => status === 'passed');

function record(checked: Checked): CheckBaseline {
  const { name, command, passed, tests, leavesFiles } = checked;
  const { milliseconds, exitCode, files } = checked.last;
  const namesTests = alwaysNamesTests(checked);
  const common = {
    name,
    command,
    milliseconds,
    namesTests,
    leavesFiles,
    testPlaces: placesOf(files),
    flaky: tests?.flaky ?? [],
  };
  if (passed) return { ...common, state: 'green', failing: [] };
  // Where nothing passes, the suite did not really run, and forgiving its failures would forgive
  // everything.
  if (exitCode === undefined || !tests?.passed || tests.failed.length === 0) {
    return { ...common, state: 'red', failing: [] };
  }
  return { ...common, state: 'named', failing: tests.failed, exitCode, files };
}

function refuse({ runId, origin: { baseBranch }, settings }: Job, red: Checked[]): Refusal {
  const missing = missingManager(red.map(({ last }) => last.output).join('\n'), runId);
  if (missing) return new Refusal(missing);
  const output = red
    .map(
      ({ name, command, last }) =>
        `\n\n${name}: ${command}\n${failingLines(last.output, OUTPUT_SHOWN)}`,
    )
    .join('');
  const change = `harness commands ${runId}`;
  if (red[0]?.name === 'setup' && !settings.checks.setup) {
    const way = `${change} --setup "…"`;
    return new Refusal(
      say(
        `The setup command fails on a clean checkout of ${baseBranch}. Correct it with: ${way}${output}`,
        `setup 命令在 ${baseBranch} 的全新检出中失败。更正方法：${way}${output}`,
      ),
    );
  }
  const names = red.map(({ name }) => name).join(', ');
  const [correct, leaveOut, mustFix] = [
    ['--check', '="…"'],
    ['--leave-out', ''],
    ['--must-fix', ''],
  ].map(
    ([flag, value]) => `${change} ${red.map(({ name }) => `${flag} ${name}${value}`).join(' ')}`,
  );
  return new Refusal(
    say(
      `Already failing on ${baseBranch}: ${names}. No test is named, so old failures cannot be told from new ones. Get a fix onto ${baseBranch} and resume, or choose:\n  correct the command:      ${correct}\n  go on without it:         ${leaveOut}\n  have the stories fix it:  ${mustFix}${output}`,
      `以下检查在 ${baseBranch} 上已经失败，且没有测试名称可区分新旧失败：${names}。请向 ${baseBranch} 提交修复后继续，或选择：\n  更正命令：${correct}\n  不做此检查：${leaveOut}\n  交给故事修复：${mustFix}${output}`,
    ),
  );
}

/**
 * Tries the commands on the commit that the run started from. With a refusal, a person must choose
 * before any story can pass.
 */
export async function takeBaseline(
  attempt: Attempt,
): Promise<{ baseline: Baseline; refusal?: Refusal }> {
  const { job } = attempt;
  const { setup, checks, must_fix = [] } = job.settings;
  const { startCommit } = job.origin;
  const list = Object.entries(checks).map(([name, command]) => ({ name, command }));
  const isIdle = isUnscaffolded(job, startCommit) || (list.length === 0 && !setup);
  const results = isIdle
    ? []
    : await runSuite(attempt, { base: startCommit, head: startCommit }, list, {
        retry: true,
        watchesFiles: list.length > 1,
      });
  // A project with no tests yet gets them from its first story.
  const red = results.filter(
    (result) =>
      record(result).state === 'red' &&
      !must_fix.includes(result.name) &&
      !foundNoTests(result.last),
  );
  return {
    baseline: { setup, checks: results.map(record) },
    refusal: red.length > 0 ? refuse(job, red) : undefined,
  };
}

/**
 * The run's baseline, taken again if the commands have changed since. A workflow that took none
 * forgives nothing.
 */
export async function currentBaseline(attempt: Attempt): Promise<Baseline | undefined> {
  const { baseline, settings, origin, runId } = attempt.job;
  if (!baseline || origin.blank || covers(baseline, settings)) return baseline;
  const key = JSON.stringify([runId, settings.setup, settings.checks, settings.must_fix]);
  const taken = await oneAtATime(key, async () => {
    if (!retaken.has(key)) {
      attempt.log.note(
        `The commands have changed, so they are tried on ${origin.baseBranch} first.`,
      );
    }
    const result = retaken.get(key) ?? (await takeBaseline(attempt));
    if (retaken.size > RETAKEN_KEPT) retaken.clear();
    // Commands that came with the plan may need files that only its stories will add.
    if (result.refusal && baseline.checks.length > 0) throw result.refusal;
    retaken.set(key, result);
    return result;
  });
  return taken.baseline;
}
