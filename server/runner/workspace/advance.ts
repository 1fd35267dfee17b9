import { combine } from '../../git/merge';
import type { Job } from '../../model/protocol/job';
import type { Code, Outcome } from '../../model/run/outcome';
import { say } from '../../text/message';
import type { Attempt } from '../attempt/context';
import { resolveConflicts } from './lock-files';

/**
 * What a step that moves no commit looks at: its group's commits or, before there are any, the
 * run's head.
 */
export const currentCode = ({ task: { source } }: Job): Code =>
  source.code ?? { base: source.runHead, head: source.runHead };

export const PREMATURE: Outcome = {
  kind: 'error',
  error: 'premature',
  reason: say(
    'Its dependencies conflict with each other, so it waits for them to land.',
    '它的依赖之间存在冲突，需等待它们合入。',
  ),
};

/**
 * Moves the base to the run's head plus the unlanded dependencies, and merges that into `head`.
 * Conflicts with `head` are in the result as markers. Gives nothing if the dependencies conflict.
 */
export async function advance(
  attempt: Attempt,
  head: string | undefined,
): Promise<{ code: Code; conflicts: string[] } | undefined> {
  const { job, repository } = attempt;
  const { source, item } = job.task;
  const description = {
    message: `Bring ${item?.id ?? job.task.path} up to date`,
    author: job.origin.author,
  };
  let base = source.runHead;
  for (const dependency of source.dependencies) {
    const { commit, conflicts } = await resolveConflicts(
      attempt,
      await combine(repository, base, dependency, description),
      description,
    );
    if (conflicts.length > 0) return undefined;
    base = commit;
  }
  if (head === undefined) return { code: { base, head: base }, conflicts: [] };
  if (base === source.code?.base) return { code: { base, head }, conflicts: [] };
  const { commit, conflicts } = await resolveConflicts(
    attempt,
    await combine(repository, head, base, description),
    description,
    'theirs',
  );
  return { code: { base, head: commit }, conflicts };
}
