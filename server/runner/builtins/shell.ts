import fs from 'node:fs/promises';
import path from 'node:path';
import type { Code, Outcome } from '../../model/run/outcome';
import { type Values, asText, fill } from '../../text/expressions/references';
import { say } from '../../text/message';
import { bindValues } from '../../text/shell/values';
import type { Attempt } from '../attempt/context';
import { withLeftOut } from '../policy/screen';
import { PREMATURE, advance, currentCode } from '../workspace/advance';
import { commitEdits, withCheckpoints } from '../workspace/checkpoint';
import { watchEdits } from '../workspace/edits';
import { describeExit, launch, shell } from '../workspace/launcher';
import { ensureSetup, setupFailure } from '../workspace/setup';
import type { Workspace } from '../workspace/workspace';

const MAX_OUTPUT_CHARACTERS = 20_000_000;

export async function runShell(attempt: Attempt): Promise<Outcome> {
  const { job, machine } = attempt;
  const params = fill(job.task.params, (reference) => job.task.values[reference]) as Values;
  const check = asText(params.check);
  const command = check ? job.settings.checks[check] : asText(job.task.params.command);
  if (command === undefined) {
    return {
      kind: 'stuck',
      reason: say(
        `The project has no check "${check}". Add it under "checks", and start a new run.`,
        `项目中没有名为“${check}”的检查。请在“checks”中添加，然后重新开始运行。`,
      ),
    };
  }
  const writes = job.skill.effect === 'write';
  const code = writes
    ? (await advance(attempt, job.task.source.code?.head))?.code
    : currentCode(job);
  if (!code) return PREMATURE;
  return machine.workspaces.use(attempt, 'agent', code, async (workspace): Promise<Outcome> => {
    const setupOutput = await ensureSetup(attempt, workspace, code.head);
    if (setupOutput !== undefined) return setupFailure(setupOutput);
    const run = () => runCommand(attempt, workspace, command, params.allow_failure === true);
    return writes
      ? keepingEdits(attempt, workspace, code, run)
      : namingEdits(attempt, workspace, run);
  });
}

async function keepingEdits(
  attempt: Attempt,
  workspace: Workspace,
  code: Code,
  run: () => Promise<Outcome>,
): Promise<Outcome> {
  const outcome = await withCheckpoints(
    attempt,
    workspace,
    { parent: code.head, conflicts: [] },
    run,
  );
  if (outcome.kind !== 'passed') return outcome;
  const { commit: head, leftOut } = await commitEdits(attempt, workspace);
  const changed = await attempt.repository.changedFiles(code.head, head);
  const outputs = { ...outcome.outputs, changed };
  return withLeftOut({ ...outcome, outputs, code: { base: code.base, head } }, leftOut);
}

/** A build or a test may well change files, so that is no failure. The person is told. */
async function namingEdits(
  attempt: Attempt,
  workspace: Workspace,
  run: () => Promise<Outcome>,
): Promise<Outcome> {
  const edits = await watchEdits(attempt, workspace, { trackedOnly: true });
  const outcome = await run();
  if (outcome.kind !== 'passed') return outcome;
  const discarded = await edits();
  if (discarded.length === 0) return outcome;
  return { ...outcome, outputs: { ...outcome.outputs, discarded } };
}

async function runCommand(
  attempt: Attempt,
  workspace: Workspace,
  command: string,
  allowFailure: boolean,
): Promise<Outcome> {
  const { job, log } = attempt;
  const bound = bindValues(command, job.task.values);
  if (bound.kind === 'refused') return { kind: 'stuck', reason: bound.reason };
  await Promise.all(
    bound.files.map((text, index) =>
      fs.writeFile(path.join(workspace.scratch, String(index)), text),
    ),
  );
  log.note(command);
  const printed = { stdout: '', stderr: '' };
  const keep =
    (stream: keyof typeof printed) =>
    (text: string): void => {
      if (printed[stream].length <= MAX_OUTPUT_CHARACTERS) printed[stream] += text;
      log.write({ kind: 'output', text });
    };
  const exit = await launch(attempt, workspace, {
    ...shell(bound.script),
    env: { HARNESS_VALUES: workspace.scratch },
    onStdout: keep('stdout'),
    onStderr: keep('stderr'),
  });
  if (exit.kind !== 'exited') {
    return {
      kind: 'error',
      error: exit.kind === 'timedOut' ? 'timeout' : 'crash',
      reason: say(`The command failed: ${describeExit(exit)}`, `命令失败：${describeExit(exit)}`),
    };
  }
  if (Math.max(printed.stdout.length, printed.stderr.length) > MAX_OUTPUT_CHARACTERS) {
    return {
      kind: 'stuck',
      reason: say(
        'The command printed more than the limit of 20 million characters.',
        '命令输出超过了 2000 万字符的上限。',
      ),
    };
  }

  const outputs = { ...printed, exit_code: exit.code };
  if (exit.code === 0 || allowFailure) return { kind: 'passed', outputs };
  const detail = `\`${command}\` exited with status ${exit.code}:\n\n${(printed.stdout + printed.stderr).slice(-30_000)}`;
  const cause = printed.stderr.trim().slice(-500);
  return {
    kind: 'failed',
    outputs,
    detail,
    reason: say(
      `The command exited with status ${exit.code}. ${cause}`.trim(),
      `命令以状态 ${exit.code} 退出。${cause}`,
    ),
  };
}
