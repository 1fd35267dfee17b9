import { stripVTControlCharacters } from 'node:util';
import { z } from 'zod';
import type { Job } from '../../model/protocol/job';
import { hasChecks } from '../../model/run/baseline';
import type { Outcome } from '../../model/run/outcome';
import { readParameters, texts } from '../../stories/parameters';
import { say } from '../../text/message';
import type { Attempt } from '../attempt/context';
import { decideCommand } from '../policy/commands';
import { commandQuestion } from '../policy/gatekeeper';
import { currentCode } from '../workspace/advance';
import { describeExit, launch, shell, succeeded } from '../workspace/launcher';
import { ensureSetup, setupFailure } from '../workspace/setup';

const LAST_LINES = 12;
const TROUBLE_LINES = 30;
const LINE_CHARACTERS = 240;
const TROUBLE = /error|fail|not ok|assert|exception|traceback|panic|expected|✗|✖/i;

/** The first lines that name trouble, each with the one after it, and the end. */
export function whatMatters(output: string): string {
  const lines = stripVTControlCharacters(output)
    .split('\n')
    .filter((line) => line.trim());
  const earlier = lines.slice(0, -LAST_LINES);
  const trouble = earlier
    .filter((line, index) => TROUBLE.test(line) || TROUBLE.test(earlier[index - 1] ?? ''))
    .slice(0, TROUBLE_LINES);
  const gap =
    earlier.length > trouble.length ? [`[${earlier.length - trouble.length} lines left out]`] : [];
  return [...trouble, ...gap, ...lines.slice(-LAST_LINES)]
    .map((line) => line.slice(0, LINE_CHARACTERS))
    .join('\n');
}

/**
 * Whether a command may run, or nothing while a person has yet to say. An answer holds for exactly
 * that command.
 */
function permitted(job: Job, command: string): boolean | undefined {
  const { kind } = decideCommand(job, command, { onlyKnown: true });
  return kind === 'asks' ? undefined : kind === 'allowed' || kind === 'grantedByPerson';
}

export async function execute(attempt: Attempt): Promise<Outcome> {
  const { job, machine, log } = attempt;
  const { commands, seconds, required } = readParameters(job, {
    commands: texts,
    seconds: z.number(),
    required: z.boolean(),
  });
  const mayRun = (command: string): boolean | undefined => permitted(job, command);
  const unasked = commands.find((command) => mayRun(command) === undefined);
  if (unasked !== undefined) {
    return { kind: 'asked', outputs: {}, question: commandQuestion(unasked), command: unasked };
  }

  if (!hasChecks(job.settings) && !commands.some(mayRun)) {
    return {
      kind: 'stuck',
      reason: say(
        'The project has no checks and no command may run, so nothing would be proven. Name a check in its settings.',
        '项目没有检查命令，也没有可运行的命令，无法证明完成。请在设置中添加检查。',
      ),
    };
  }

  const refused = commands.find((command) => !mayRun(command));
  if (refused !== undefined && required) {
    const reason = say(`This command was refused: ${refused}`, `该命令已被拒绝：${refused}`);
    return {
      kind: 'failed',
      outputs: {},
      reason,
      detail: `${reason.en}\n\nUse one of the project's checks, or its test runner.`,
    };
  }

  const code = currentCode(job);
  return machine.workspaces.use(attempt, 'check', code, async (workspace): Promise<Outcome> => {
    const setupOutput = await ensureSetup(attempt, workspace, code.head);
    if (setupOutput !== undefined) return setupFailure(setupOutput);
    const results: { command: string; exit_code: number | null; output: string }[] = [];
    for (const command of commands) {
      if (!mayRun(command)) {
        results.push({ command, exit_code: null, output: 'Not run: it was refused.' });
        continue;
      }
      log.note(command);
      const exit = await launch(attempt, workspace, { ...shell(command), timeout: seconds });
      const output = whatMatters(describeExit(exit));
      results.push({ command, exit_code: exit.kind === 'exited' ? exit.code : null, output });
      if (!succeeded(exit)) {
        return {
          kind: 'failed',
          outputs: { results },
          code,
          detail: `\`${command}\` failed:\n\n${output}`,
          reason: say(`${command} failed`, `${command} 执行失败`),
        };
      }
    }
    return { kind: 'passed', outputs: { results }, code };
  });
}
