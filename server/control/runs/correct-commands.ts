import { z } from 'zod';
import { recheck } from '../../engine/commands/recheck';
import { hasChecks } from '../../model/run/baseline';
import type { Settings } from '../../model/settings/settings';
import { say } from '../../text/message';
import { Refusal } from '../../text/refusal';
import type { Actor, Control } from '../core/control';
import { changeRun } from './change-run';

/** Null takes a command away; what is not named stays. */
const change = z.string().trim().min(1).nullable();

export const correctionSchema = z.object({
  setup: change.optional(),
  preview: change.optional(),
  test_files: change.optional(),
  checks: z.record(z.string().trim().min(1), change).default({}),
  must_fix: z.array(z.string()).optional(),
});
export type Correction = z.infer<typeof correctionSchema>;

function corrected(
  settings: Settings,
  { checks: changes, must_fix = settings.must_fix ?? [], ...commands }: Correction,
): Settings {
  const checks = Object.fromEntries(
    Object.entries({ ...settings.checks, ...changes }).filter(
      (entry): entry is [string, string] => entry[1] !== null,
    ),
  );
  const known = Object.keys({ ...settings.checks, ...checks });
  const unknown = [...Object.keys(changes), ...must_fix].find((name) => !known.includes(name));
  if (unknown) {
    throw new Refusal(
      say(
        `There is no check "${unknown}". There are: ${known.join(', ')}.`,
        `没有名为“${unknown}”的检查。现有：${known.join(', ')}。`,
      ),
    );
  }
  const given = Object.entries(commands).flatMap(([key, command]) =>
    command === undefined ? [] : [[key, command ?? undefined]],
  );
  // `test_files` is a form of the `test` check, and does not outlive it.
  const test_files = checks.test === settings.checks.test ? settings.test_files : undefined;
  return {
    ...settings,
    test_files,
    ...Object.fromEntries(given),
    checks,
    must_fix: must_fix.filter((name) => name in checks),
  };
}

/** Changes the commands of one run. Designs and code are kept, and only checks rerun. */
export async function correctCommands(
  control: Control,
  actor: Actor,
  runId: string,
  correction: Correction,
): Promise<void> {
  await changeRun(control, runId, ({ snapshot, decision, status, withoutChecks }) => {
    if (status === 'done' || status === 'cancelled') {
      throw new Refusal(say(`Run ${runId} has ended.`, `运行 ${runId} 已结束。`), 'conflict');
    }
    const settings = corrected(snapshot.settings, correction);
    if (hasChecks(snapshot.settings) && !hasChecks(settings) && !withoutChecks) {
      throw new Refusal(
        say(
          'That would leave no check, and nothing could be proven. Correct the command, or add another.',
          '这样将不剩任何检查，无法证明完成。请更正命令，或添加其他检查。',
        ),
      );
    }
    return {
      settings,
      change: recheck(snapshot, decision.steps, {
        by: actor.name,
        text: 'The commands were corrected.',
      }),
    };
  });
}
