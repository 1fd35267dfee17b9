import { z } from 'zod';
import type { Outcome } from '../../model/run/outcome';
import { readParameters } from '../../stories/parameters';
import { failingLines } from '../../text/failing-lines';
import { type Message, joinMessages, say } from '../../text/message';
import { parseManifest } from '../../text/package-manifest';
import { partsOf } from '../../text/shell/join';
import { watcherIn } from '../../text/watch-mode';
import type { Attempt } from '../attempt/context';
import { withPreview } from '../attempt/preview';
import { takeBaseline } from '../checks/baseline';
import { saveBaseline, savedBaseline } from '../checks/saved-baseline';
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
        if (failure) {
          notices.push(
            say(
              `The preview does not start on ${job.origin.baseBranch}.\n${failingLines(failure.en, 1000)}`,
              `预览在 ${job.origin.baseBranch} 上无法启动。\n${failingLines(failure.zh, 1000)}`,
            ),
          );
        }
        return { kind: 'passed', outputs: {} };
      },
    );
  });
  return notices;
}

/** A check that waits for changes would be waited for until its time limit. */
async function findWatcher({ job, repository }: Attempt): Promise<Message | undefined> {
  for (const [name, command] of Object.entries(job.settings.checks)) {
    for (const part of partsOf(command)) {
      const folder = /^cd '?([^&']+)'? && /.exec(part)?.[1];
      const file = folder ? `${folder}/package.json` : 'package.json';
      const manifest = parseManifest(await repository.readFile(job.origin.startCommit, file));
      const watcher = watcherIn(part, manifest?.scripts);
      if (!watcher) continue;
      const way = `harness commands ${job.runId} --check ${name}="…"`;
      return say(
        `The check "${name}" would never exit: \`${watcher}\` runs in watch mode. Give a command that runs once: ${way}`,
        `检查“${name}”不会自行退出：\`${watcher}\` 处于监视（watch）模式。请改为只运行一次的命令：${way}`,
      );
    }
  }
  return undefined;
}

/**
 * Tries the project's commands on the base branch before a token is spent, and records what already
 * fails.
 */
export async function preflight(attempt: Attempt): Promise<Outcome> {
  const watching = await findWatcher(attempt);
  if (watching) return { kind: 'stuck', badInput: true, reason: watching };
  const { remember } = readParameters(attempt.job, { remember: z.boolean().optional() });
  const saved = remember ? await savedBaseline(attempt) : undefined;
  if (saved) {
    attempt.log.note('The checks have passed on this tree in an earlier run.');
    return { kind: 'passed', outputs: { baseline: saved } };
  }
  const { baseline, refusal } = await takeBaseline(attempt);
  if (refusal) {
    return {
      kind: 'stuck',
      badInput: true,
      reason: joinMessages([refusal.text, ...(attempt.job.origin.notices ?? [])], '\n\n'),
    };
  }
  const taken = { ...baseline, notices: await tryPreview(attempt) };
  await saveBaseline(attempt, taken);
  return { kind: 'passed', outputs: { baseline: taken } };
}
