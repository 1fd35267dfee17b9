import { type Description, type Merge, combine } from '../../git/merge';
import {
  BRIDGE,
  type Bridge,
  type Change,
  bridgeTo,
  changesIn,
  replay,
} from '../../git/own-changes';
import { type MakeCommit, committer } from '../../git/sign';
import type { Job } from '../../model/protocol/job';
import { runBranchCopy } from '../../model/run/branch-names';
import type { Outcome } from '../../model/run/outcome';
import { MERGE_OF_A_BRANCH, commitMessage } from '../../stories/commit-message';
import type { DeliveryNotes } from '../../stories/delivery-notes';
import { withoutDropped } from '../../stories/drops';
import { type Message, joinMessages, say, verbatim } from '../../text/message';
import { type Attempt, keepCommit } from '../attempt/context';
import { judgeByChecks } from '../checks/checks';
import { resolveConflicts } from '../workspace/lock-files';
import { resolveWithAgent, suitsAnAgent } from './resolve-with-agent';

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
async function mendByHand(
  attempt: Attempt,
  { isRewritten }: Bridge,
  cause: Message,
): Promise<Outcome> {
  const { job, repository } = attempt;
  const { baseBranch } = job.origin;
  const { branch } = job.tips ?? {};
  const firstBase = firstBaseOf(job);
  const isBehind = branch && !(await repository.isAncestor(job.task.source.runHead, branch));
  // A plain merge would keep the commits that were taken out of the base branch.
  const target = !isRewritten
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
  { job, repository, log }: Attempt,
  bridge: string,
  branch?: string,
): Promise<Change[]> {
  const { runHead } = job.task.source;
  const notOwn = [`^${bridge}`, `^${job.origin.startCommit}`];
  const landings = await changesIn(repository, ['--first-parent', runHead, ...notOwn]);
  const byHand = branch
    ? await changesIn(repository, ['--no-merges', branch, `^${runHead}`, ...notOwn])
    : [];
  const describe = (subject: string): string =>
    commitMessage({
      subject,
      stories: job.plan.map(({ story }) => story),
      runId: job.runId,
      writers: job.writers,
      template: job.settings.commit_subject,
      style: job.origin.commitStyle,
    });
  // A commit with one parent was made by an earlier integration, and has its message.
  const described = withoutDropped(landings).flatMap((change) => {
    if (change.parents.length < 2) return change;
    return MERGE_OF_A_BRANCH.test(change.message)
      ? []
      : { ...change, message: log.mask.text(describe(change.message)) };
  });
  return [...described, ...byHand];
}

/**
 * One commit for each change, on top of the base. Commits that were there before the run, such as
 * those of a pull request, are never rewritten: the changes go on top, and the base is merged in.
 */
async function inAStraightLine(
  { job, repository }: Attempt,
  changes: Change[],
  { base, settled, make }: { base: string; settled: string; make: MakeCommit },
  description: Description,
): Promise<string> {
  const { startCommit } = job.origin;
  if (await repository.isAncestor(startCommit, firstBaseOf(job))) {
    return replay(repository, base, changes, { settled, exact: true, make });
  }
  const exact = await repository.isAncestor(base, startCommit);
  const tip = await replay(repository, startCommit, changes, { settled, exact, make });
  if (exact) return tip;
  const tree = await repository.treeOf(settled);
  return make({ tree, parents: [tip, base], ...description });
}

/** The merge with the base once an agent has resolved its conflicts, or else what is to happen. */
async function settle(
  attempt: Attempt,
  { base, bridge }: { base: string; bridge: Bridge },
  merge: Merge,
  notes: DeliveryNotes,
): Promise<string | Outcome> {
  if (merge.conflicts.length === 0) return merge.commit;
  const { resolver, sendsBack, origin } = attempt.job;
  const files = merge.conflicts.join(', ');
  const cause = say(
    `${origin.baseBranch} has changed, and conflicts with this run in ${files}.`,
    `${origin.baseBranch} 已有变更，与本次运行冲突：${files}。`,
  );
  // An agent could keep the very lines that were taken out of a rewritten base.
  const isForAnAgent = !bridge.isRewritten && (await suitsAnAgent(attempt, base, merge));
  if (isForAnAgent && sendsBack) {
    return { kind: 'failed', outputs: {}, reason: cause, detail: cause.en };
  }
  if (!isForAnAgent || !resolver) return mendByHand(attempt, bridge, cause);

  const outcome = await resolveWithAgent(attempt, base, merge);
  if (outcome.kind === 'error') return outcome;
  if (outcome.kind === 'resolved') {
    notes.resolution = outcome.resolution;
    return outcome.commit;
  }
  const why = outcome.kind === 'asked' ? verbatim(outcome.question) : outcome.reason;
  const failure = say('An agent could not resolve that:', '智能体未能解决该冲突：');
  return mendByHand(attempt, bridge, joinMessages([cause, failure, why]));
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
  const firstBase = firstBaseOf(job);
  const bridge = await bridgeTo(repository, { base, firstBase, head: own.commit }, author);
  if (own.conflicts.length > 0) {
    const files = own.conflicts.join(', ');
    const cause = say(
      `Commits on the run's branch conflict with what has landed since, in ${files}.`,
      `运行分支上的提交与之后合入的内容冲突：${files}。`,
    );
    return mendByHand(attempt, bridge, cause);
  }
  const notes: DeliveryNotes = {};
  const settled = await settle(
    attempt,
    { base, bridge },
    await merge(own.commit, bridge.commit),
    notes,
  );
  if (typeof settled !== 'string') return settled;

  const changes = await ownChanges(attempt, bridge.commit, branch);
  const make = await committer(repository, job.origin.userGit?.signsIn, (reason) => {
    notes.unsigned = reason;
    attempt.log.note(`The commits could not be signed: ${reason}`, true);
  });
  const commit = await inAStraightLine(attempt, changes, { base, settled, make }, description);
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
    return { ...outcome, outputs: { ...outcome.outputs, ...notes, commit }, onto, candidate };
  }
  const cause = say(
    `With ${baseBranch} merged in: ${outcome.reason.en}.`,
    `合并 ${baseBranch} 之后，${outcome.reason.zh}。`,
  );
  return mendByHand(attempt, bridge, cause);
}
