import type { Outcome } from '../../model/run/outcome';
import { say } from '../../text/message';
import { type Attempt, keepCommit } from '../attempt/context';
import { judgeByChecks } from '../checks/checks';
import { PREMATURE, advance } from '../workspace/advance';

/** The writer's next attempt makes the same merge, and finds the markers in its workspace. */
export function conflictIn(files: string[]): Extract<Outcome, { kind: 'failed' }> {
  const list = files.join(', ');
  const detail = `Work that has landed since conflicts with this change in: ${list}. Resolve the conflict so that both changes keep working.`;
  return {
    kind: 'failed',
    outputs: { conflicts: files },
    detail,
    reason: say(`It conflicts with landed work in ${list}`, `与已合入的内容冲突：${list}`),
  };
}

/** Merges the run's head in, and checks the result. */
export async function sync(attempt: Attempt): Promise<Outcome> {
  const before = attempt.job.task.source.code?.head;
  const advanced = await advance(attempt, before);
  if (!advanced) return PREMATURE;
  if (advanced.conflicts.length > 0) return conflictIn(advanced.conflicts);
  const [outcome] = await Promise.all([
    judgeByChecks(attempt, advanced.code),
    advanced.code.head !== before && keepCommit(attempt, advanced.code.head),
  ]);
  return outcome;
}
