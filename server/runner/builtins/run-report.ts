import { textFile } from '../../model/protocol/job';
import { RUN_REPORT } from '../../model/run/artifacts';
import type { CheckResult, Outcome } from '../../model/run/outcome';
import { withDeliveryNotes } from '../../stories/delivery-notes';
import { writeReport } from '../../stories/report';
import type { Attempt } from '../attempt/context';
import { integrate } from './integrate';

/** What a person reads at the delivery gate, about the very commit that would be delivered. */
export async function runReport(attempt: Attempt): Promise<Outcome> {
  const outcome = await integrate(attempt);
  if (outcome.kind !== 'passed' || !outcome.code) return outcome;
  const { job, repository } = attempt;
  const changes = await repository.git([
    'diff-tree',
    '-r',
    '--shortstat',
    outcome.code.base,
    outcome.code.head,
  ]);
  const report = writeReport(job, outcome.outputs.checks as CheckResult[], changes);
  attempt.produced.artifacts.push(textFile(RUN_REPORT, withDeliveryNotes(report, outcome.outputs)));
  return outcome;
}
