import { filesWithMarkers } from '../../git/merge';
import type { Source } from '../../model/protocol/job';
import type { Outcome } from '../../model/run/outcome';
import { lastSegment } from '../../model/run/step-path';
import { conflictIn } from '../builtins/sync';
import { PREMATURE, advance } from '../workspace/advance';
import { type Attempt, keepCommit } from './context';

/**
 * A person's commit stands in for the writer's work. No agent runs, and nothing that follows is
 * spared.
 */
export async function takeInByHand(
  attempt: Attempt,
  { from, commit, by }: NonNullable<Source['byHand']>,
): Promise<Outcome> {
  const { repository, log, job } = attempt;
  log.note(`${by} made ${commit.slice(0, 12)} by hand.`);
  const advanced = await advance(attempt, commit);
  if (!advanced) return PREMATURE;
  const { code } = advanced;
  await keepCommit(attempt, code.head);
  const conflicts = [
    ...new Set([
      ...advanced.conflicts,
      ...(await filesWithMarkers(repository, code.base, code.head)),
    ]),
  ];
  if (conflicts.length > 0) return { ...conflictIn(conflicts), code };

  const files = await repository.changedFiles(code.base, code.head);
  const changed = await repository.changedFiles(from, commit);
  const before = job.siblings[lastSegment(job.task.path)];
  // A person may go beyond the design. The validator is told, as it is of any exception.
  const exceptions = [
    ...[before?.exceptions ?? []].flat(),
    ...changed.map((path) => ({ path, reason: `${by} changed it by hand.` })),
  ];
  return {
    kind: 'passed',
    code,
    outputs: {
      ...before,
      status: 'PASS',
      notes: `${by} finished this by hand.`,
      files_touched: files,
      changed,
      exceptions,
    },
  };
}
