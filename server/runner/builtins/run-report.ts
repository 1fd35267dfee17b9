import type { Repository } from '../../git/repository';
import { textFile } from '../../model/protocol/job';
import { RUN_REPORT, translationOf } from '../../model/run/artifacts';
import type { CheckResult, Code, Outcome } from '../../model/run/outcome';
import { withDeliveryNotes } from '../../stories/delivery-notes';
import { type Changes, languageOf, writeReport } from '../../stories/report';
import { addedTo, isManifest, isMigration } from '../../stories/supply-changes';
import type { Locale } from '../../text/message';
import type { Attempt } from '../attempt/context';
import { integrate } from './integrate';

async function changesBetween(repository: Repository, { base, head }: Code): Promise<Changes> {
  const shortstat = await repository.git(['diff-tree', '-r', '--shortstat', base, head]);
  const files = await repository.changedFiles(base, head);
  const dependencies: Changes['dependencies'] = [];
  for (const file of files.filter(isManifest)) {
    const before = await repository.readFile(base, file);
    const added = addedTo(file, before, await repository.readFile(head, file));
    if (added.length > 0) dependencies.push({ file, added });
  }
  return { shortstat: shortstat.trim(), dependencies, migrations: files.filter(isMigration) };
}

/** What a person reads at the delivery gate, about the very commit that would be delivered. */
export async function runReport(attempt: Attempt): Promise<Outcome> {
  const outcome = await integrate(attempt);
  if (outcome.kind !== 'passed' || !outcome.code) return outcome;
  const { job, repository } = attempt;
  const changes = await changesBetween(repository, outcome.code);
  const checks = outcome.outputs.checks as CheckResult[];
  const reportIn = (locale: Locale): string =>
    withDeliveryNotes(writeReport(job, checks, changes, locale), outcome.outputs, locale);
  const own = languageOf(job.plan.map(({ story }) => story));
  const other = own === 'en' ? 'zh' : 'en';
  attempt.produced.artifacts.push(
    textFile(RUN_REPORT, reportIn(own)),
    textFile(translationOf(RUN_REPORT, other), reportIn(other)),
  );
  return outcome;
}
