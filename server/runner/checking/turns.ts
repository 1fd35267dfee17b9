import { sharedDatabases } from '../../model/shared-database';
import { oneAtATime } from '../../system/one-at-a-time';
import type { Attempt } from '../context';

/** Checks that share a database would empty each other's tables. */
export function inTurn<T>({ job, log }: Attempt, work: () => Promise<T>): Promise<T> {
  const takesTurns =
    job.settings.checks_take_turns ?? sharedDatabases(job.settings, job.variables).length > 0;
  return takesTurns
    ? oneAtATime(`database ${job.projectId}`, work, () =>
        log.note('Waiting for other checks, which use the same database.'),
      )
    : work();
}
