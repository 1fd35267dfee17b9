import type { Job } from '../../model/protocol/job';
import { say } from '../../text/message';
import { Refusal } from '../../text/refusal';
import type { Control } from '../core/control';

/** Outages, rate limits and lost runners are not the skill's doing. */
const FAILURES = ['failed', 'timeout', 'crash', 'unusable'];

/**
 * Refuses a step whose skill keeps failing across the project's runs. The engine counts failures
 * within one run. A step that a person has asked for again goes through.
 */
export async function requireClosedBreaker(
  { db }: Control,
  { projectId, runId, skill, task }: Pick<Job, 'projectId' | 'runId' | 'skill' | 'task'>,
  now: number,
): Promise<void> {
  const breaker = skill.retry?.circuit_breaker;
  if (!breaker || task.notes.some(({ kind }) => kind === 'retry')) return;
  const { threshold, window } = breaker;
  const failures = await db.attempt.findMany({
    where: {
      run: { projectId },
      skill: skill.name,
      ending: { in: FAILURES },
      endedAt: { gt: new Date(now - window * 1000) },
    },
    select: { runId: true },
  });
  if (failures.length < threshold || failures.every((each) => each.runId === runId)) return;
  throw new Refusal(
    say(
      `The circuit breaker of ${skill.name} is open: it has failed ${failures.length} times in this project within ${window} seconds. To try it all the same: harness resume ${runId}`,
      `${skill.name} 的熔断器已断开：它在 ${window} 秒内于本项目中失败了 ${failures.length} 次。如需仍然尝试：harness resume ${runId}`,
    ),
  );
}
