import { listRenames } from '../../git/changes';
import type { Code } from '../../model/run/outcome';
import { type Exception, NO_CLAIM } from '../../model/run/outputs';
import { tidyPath } from '../../text/file-patterns';
import type { Attempt } from '../attempt/context';
import { refusedAmong } from '../policy/paths';
import { acceptanceFilesIn } from '../proof/acceptance-files';
import {
  type AuditFault,
  NO_CHANGE,
  beyondDesign,
  concealed,
  invented,
  protectedChanged,
} from './faults';
import { compareClaim, outOfScope } from './scope';
import { type AuditedFile, readStoryChange } from './story-change';

export interface ExaminedDiff {
  faults: AuditFault[];
  /** The writer's part of the change, without the validator's tests. */
  files: AuditedFile[];
  /** The validator's tests that the change lacks, as the writer disputes them. */
  disputed: string[];
  /** Files outside the scope, whether or not an exception covers them. */
  strays: string[];
  declared: Exception[];
}

/** The audit's rules that need no test. `others` are exceptions from other groups' writers. */
export async function examineDiff(
  attempt: Attempt,
  code: Code,
  others: Exception[] = [],
): Promise<ExaminedDiff> {
  const { job, repository } = attempt;
  const [changed, renames, acceptance] = await Promise.all([
    readStoryChange(attempt, code),
    listRenames(repository, code.base, code.head),
    acceptanceFilesIn(attempt, code),
  ]);
  const files = changed.filter(({ path }) => !acceptance.has(path));
  const disputed = [...acceptance.keys()].filter(
    (file) => !changed.some(({ path }) => path === file),
  );
  const story = files.map(({ path }) => path);
  const { claim: written = NO_CLAIM, scope } = job.wired;
  const declared = [...others, ...(written.exceptions ?? [])]
    .filter(({ reason }) => reason.trim())
    .map(({ path, reason }) => ({ path: tidyPath(path), reason }));
  const excepted = declared.map(({ path }) => path);
  const forbidden = refusedAmong(story, { protect: job.settings.protected ?? [] });
  const strays = scope ? outOfScope(story, scope, excepted) : [];
  const claim =
    written.files_touched &&
    compareClaim({
      claimed: written.files_touched.filter((file) => !acceptance.has(tidyPath(file))),
      round: written.changed,
      story,
      renames,
    });
  const faults = [
    ...invented(claim?.invented ?? []),
    ...concealed(claim?.concealed ?? []),
    ...protectedChanged(forbidden),
    ...beyondDesign(strays.filter((file) => !excepted.includes(file) && !forbidden.includes(file))),
  ];
  return { faults: files.length === 0 ? [NO_CHANGE] : faults, files, disputed, strays, declared };
}
