import { type Description, combine } from '../../git/merge';
import { BRIDGE, type Change, bridgeTo, changesIn, replay } from '../../git/own-changes';
import type { Job } from '../../model/protocol/job';
import { runBranchCopy } from '../../model/run/branch-names';
import type { Outcome } from '../../model/run/outcome';
import { type Message, say } from '../../text/message';
import { type Attempt, keepCommit } from '../attempt/context';
import { judgeByChecks } from '../checks/checks';
import { resolveConflicts } from '../workspace/lock-files';

const MERGE_OF_A_BRANCH = /^Merge (?:remote-tracking )?branch '/;

const firstBaseOf = ({ origin }: Job): string => origin.baseCommit ?? origin.startCommit;

function baseIsGone({ runId, origin: { baseBranch } }: Job): Outcome {
  const way = `harness resume ${runId} --base BRANCH`;
  return {
    kind: 'stuck',
    reason: say(
      `The base branch ${baseBranch} is gone: it was renamed or deleted. Choose another on the run's page, or with: ${way}`,
      `基础分支 ${baseBranch} 已不存在（被重命名或删除）。请在运行页面另选分支，或执行：${way}`,
    ),
  };
}

/** The way out of a conflict: commits that a person adds to the run's branch are taken in. */
async function mendByHand(attempt: Attempt, base: string, cause: Message): Promise<Outcome> {
  const { job, repository } = attempt;
  const { baseBranch } = job.origin;
  const { branch } = job.tips ?? {};
  const firstBase = firstBaseOf(job);
  const isBehind = branch && !(await repository.isAncestor(job.task.source.runHead, branch));
  // A plain merge would keep the commits that were taken out of the base branch.
  const target = (await repository.isAncestor(firstBase, base))
    ? baseBranch
    : `$(git commit-tree "${baseBranch}^{tree}" -p ${baseBranch} -p ${firstBase} -m ${BRIDGE})`;
  const commands = [...(isBehind ? [runBranchCopy(job.runId)] : []), target]
    .map((name) => `\n  git merge ${name}`)
    .join('');
  return {
    kind: 'stuck',
    reason: say(
      `${cause.en}\nMerge ${baseBranch} into the run's branch yourself, mend it and commit; then resume. On that branch:${commands}`,
      `${cause.zh}\n请手动将 ${baseBranch} 合并到运行分支，修复并提交后继续。在该分支上执行：${commands}`,
    ),
  };
}

/** The run's landings, and then the commits that a person added to its branch. */
async function ownChanges(
  { job, repository }: Attempt,
  bridge: string,
  branch?: string,
): Promise<Change[]> {
  const { runHead } = job.task.source;
  const notOwn = [`^${bridge}`, `^${job.origin.startCommit}`];
  const landings = await changesIn(repository, ['--first-parent', runHead, ...notOwn]);
  const byHand = branch
    ? await changesIn(repository, ['--no-merges', branch, `^${runHead}`, ...notOwn])
    : [];
  return [...landings, ...byHand].filter(
    ({ parents, message }) => parents.length < 2 || !MERGE_OF_A_BRANCH.test(message),
  );
}

/**
 * One commit for each change, on top of the base. Commits that were there before the run, such as
 * those of a pull request, are never rewritten: the changes go on top, and the base is merged in.
 */
async function inAStraightLine(
  { job, repository }: Attempt,
  changes: Change[],
  { base, settled }: { base: string; settled: string },
  description: Description,
): Promise<string> {
  const { startCommit } = job.origin;
  if (await repository.isAncestor(startCommit, firstBaseOf(job))) {
    return replay(repository, base, changes, { settled, exact: true });
  }
  const exact = await repository.isAncestor(base, startCommit);
  const tip = await replay(repository, startCommit, changes, { settled, exact });
  if (exact) return tip;
  const tree = await repository.treeOf(settled);
  return repository.commit({ tree, parents: [tip, base], ...description });
}

/**
 * Carries the run's own changes onto the base branch as it is now, and checks the result: the
 * commit that delivery fast-forwards to. The candidate for the run's head has the same files, and
 * keeps the working commits, which stories that are still under way are built on.
 */
export async function integrate(attempt: Attempt): Promise<Outcome> {
  const { job, repository } = attempt;
  const { baseBranch, author, startCommit, blank, unborn = blank } = job.origin;
  const onto = job.task.source.runHead;
  const { base = unborn ? startCommit : undefined, branch: theirs } = job.tips ?? {};
  if (!base) return baseIsGone(job);
  const description = { message: `Merge branch '${baseBranch}'`, author };
  const merge = async (ours: string, other: string) =>
    resolveConflicts(
      attempt,
      await combine(repository, ours, other, description),
      description,
      'theirs',
    );

  const branch = theirs && !(await repository.isAncestor(theirs, base)) ? theirs : undefined;
  const own = await merge(onto, branch ?? onto);
  if (own.conflicts.length > 0) {
    const files = own.conflicts.join(', ');
    const cause = say(
      `Commits on the run's branch conflict with what has landed since, in ${files}.`,
      `运行分支上的提交与之后合入的内容冲突：${files}。`,
    );
    return mendByHand(attempt, base, cause);
  }
  const firstBase = firstBaseOf(job);
  const bridge = await bridgeTo(repository, { base, firstBase, head: own.commit }, author);
  const { commit: settled, conflicts } = await merge(own.commit, bridge);
  if (conflicts.length > 0) {
    const cause = say(
      `${baseBranch} has changed, and conflicts with this run in ${conflicts.join(', ')}.`,
      `${baseBranch} 已有变更，与本次运行冲突：${conflicts.join(', ')}。`,
    );
    return mendByHand(attempt, base, cause);
  }

  const changes = await ownChanges(attempt, bridge, branch);
  const commit = await inAStraightLine(attempt, changes, { base, settled }, description);
  // With `commit` for its first parent, the next integration finds those commits and keeps them.
  const candidate =
    settled === onto && (await repository.isAncestor(commit, onto))
      ? onto
      : await repository.commit({
          tree: await repository.treeOf(commit),
          parents: [...new Set([commit, settled])],
          ...description,
        });
  await keepCommit(attempt, candidate);

  const outcome = await judgeByChecks(attempt, { base, head: commit });
  if (outcome.kind === 'passed') {
    return { ...outcome, outputs: { ...outcome.outputs, commit }, onto, candidate };
  }
  const cause = say(
    `With ${baseBranch} merged in: ${outcome.reason.en}.`,
    `合并 ${baseBranch} 之后，${outcome.reason.zh}。`,
  );
  return mendByHand(attempt, base, cause);
}
