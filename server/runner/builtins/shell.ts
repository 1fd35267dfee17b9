import fs from 'node:fs/promises';
import path from 'node:path';
import type { Outcome } from '../../model/run/outcome';
import { type Values, asText, fill } from '../../text/expressions/references';
import { say } from '../../text/message';
import { bindValues } from '../../text/shell/values';
import type { Attempt } from '../attempt/context';
import { currentCode } from '../workspace/advance';
import { describeExit, launch, shell } from '../workspace/launcher';
import { ensureSetup, setupFailure } from '../workspace/setup';

const MAX_OUTPUT_CHARACTERS = 20_000_000;

export function runShell(attempt: Attempt): Promise<Outcome> {
  const { job, machine, log } = attempt;
  const code = currentCode(job);
  const params = fill(job.task.params, (reference) => job.task.values[reference]) as Values;
  const check = asText(params.check);
  const command = check ? job.settings.checks[check] : asText(job.task.params.command);
  if (command === undefined) {
    return Promise.resolve({
      kind: 'stuck',
      reason: say(
        `The project has no check "${check}". Add it under "checks", and start a new run.`,
        `项目中没有名为“${check}”的检查。请在“checks”中添加，然后重新开始运行。`,
      ),
    });
  }
  return machine.workspaces.use(attempt, 'agent', code, async (workspace): Promise<Outcome> => {
    const setupOutput = await ensureSetup(attempt, workspace, code.head);
    if (setupOutput !== undefined) return setupFailure(setupOutput);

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
    if (exit.code === 0 || params.allow_failure === true) return { kind: 'passed', outputs };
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
  });
}
