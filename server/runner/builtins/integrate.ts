import { combine } from '../../git/merge';
import type { Outcome } from '../../model/run/outcome';
import { type Message, say } from '../../text/message';
import { type Attempt, keepCommit } from '../attempt/context';
import { judgeByChecks } from '../checks/checks';
import { resolveConflicts } from '../workspace/lock-files';

/**
 * The run's head with the base branch merged in, and checked: the commit that delivery
 * fast-forwards to.
 */
export async function integrate(attempt: Attempt): Promise<Outcome> {
  const { job, repository } = attempt;
  const { baseBranch, author, startCommit } = job.origin;
  const onto = job.task.source.runHead;
  const stuck = ({ en, zh }: Message): Outcome => ({
    kind: 'stuck',
    reason: say(
      `${en}\nMerge ${baseBranch} into the run's branch yourself, mend it and commit; then resume.`,
      `${zh}\n请手动将 ${baseBranch} 合并到运行分支，修复并提交后继续。`,
    ),
  });

  // That is the way out of a conflict: commits that a person added to the run's branch are taken
  // in.
  const { base = startCommit, branch } = job.tips ?? {};
  const head = branch && (await repository.isAncestor(onto, branch)) ? branch : onto;
  const description = { message: `Merge branch '${baseBranch}'`, author };
  const { commit, conflicts } = await resolveConflicts(
    attempt,
    await combine(repository, head, base, description),
    description,
    'theirs',
  );
  if (conflicts.length > 0) {
    return stuck(
      say(
        `${baseBranch} has changed, and conflicts with this run in ${conflicts.join(', ')}.`,
        `${baseBranch} 已有变更，与本次运行冲突：${conflicts.join(', ')}。`,
      ),
    );
  }

  await keepCommit(attempt, commit);
  const outcome = await judgeByChecks(attempt, { base, head: commit });
  if (outcome.kind === 'passed') {
    return { ...outcome, outputs: { ...outcome.outputs, commit }, onto, candidate: commit };
  }
  return stuck(
    say(
      `With ${baseBranch} merged in: ${outcome.reason.en}.`,
      `合并 ${baseBranch} 之后，${outcome.reason.zh}。`,
    ),
  );
}
