import { hasTimeForSuite } from '../../engine/policy/admission';
import { skillNamed } from '../../model/definitions/definitions';
import type { Task } from '../../model/protocol/job';
import type { Control } from '../core/control';
import type { LiveRun } from '../core/live-run';

/** The last check before a validator runs the whole suite, whenever that costs the run no time. */
export async function withSuiteIfFree({ db }: Control, run: LiveRun, task: Task): Promise<Task> {
  const { definitions, settings } = run.snapshot;
  const isSync = skillNamed(definitions, task.skill).effect === 'sync';
  if (!isSync || !task.params.own_tests_first) return task;
  const checks = await db.attempt.count({
    where: { pool: 'check', status: { in: ['queued', 'running', 'stopping'] } },
  });
  const usage = { otherChecks: checks - 1, slots: settings.slots };
  return hasTimeForSuite(run.decision.ready, usage)
    ? { ...task, params: { ...task.params, own_tests_first: false } }
    : task;
}
