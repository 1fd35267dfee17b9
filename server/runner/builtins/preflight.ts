import type { Outcome } from '../../model/run/outcome';
import { type Message, joinMessages, say } from '../../text/message';
import type { Attempt } from '../attempt/context';
import { withPreview } from '../attempt/preview';
import { takeBaseline } from '../checks/baseline';
import { currentCode } from '../workspace/advance';
import { ensureSetup, isUnscaffolded } from '../workspace/setup';

/** Only a notice: a story may be what makes the preview work. */
async function tryPreview(attempt: Attempt): Promise<Message[]> {
  const { job, machine } = attempt;
  const code = currentCode(job);
  if (!job.settings.preview || isUnscaffolded(job, code.head)) return [];
  const notices: Message[] = [];
  await machine.workspaces.use(attempt, 'check', code, async (workspace) => {
    await ensureSetup(attempt, workspace, code.head);
    await withPreview(
      { ...attempt, job: { ...job, skill: { ...job.skill, browser: true } } },
      workspace,
      async ({ failure }) => {
        const tail = failure?.slice(-1000);
        if (tail) {
          notices.push(
            say(
              `The preview does not start on ${job.origin.baseBranch}.\n${tail}`,
              `预览在 ${job.origin.baseBranch} 上无法启动。\n${tail}`,
            ),
          );
        }
        return { kind: 'passed', outputs: {} };
      },
    );
  });
  return notices;
}

/**
 * Tries the project's commands on the base branch before a token is spent, and records what already
 * fails.
 */
export async function preflight(attempt: Attempt): Promise<Outcome> {
  const { baseline, refusal } = await takeBaseline(attempt);
  if (refusal) {
    return {
      kind: 'stuck',
      badInput: true,
      reason: joinMessages([refusal.text, ...(attempt.job.origin.notices ?? [])], '\n\n'),
    };
  }
  return {
    kind: 'passed',
    outputs: { baseline: { ...baseline, notices: await tryPreview(attempt) } },
  };
}
