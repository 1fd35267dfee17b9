import { type Message, joinMessages, say } from '../../model/message';
import type { Outcome } from '../../model/outcome';
import { currentCode } from '../advance';
import { takeBaseline } from '../checking/baseline';
import type { Attempt } from '../context';
import { withPreview } from '../preview';
import { ensureSetup, isUnscaffolded } from '../setup';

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

/** Tries the project's commands on the base branch before a token is spent, and records what already fails. */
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
