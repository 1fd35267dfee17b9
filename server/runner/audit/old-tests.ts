import type { Replacement } from '../../git/edit-files';
import type { Code } from '../../model/run/outcome';
import type { Attempt } from '../attempt/context';
import { type CheckOptions, runChecks } from '../checks/checks';
import type { CheckRun } from '../checks/passes';
import { withFiles } from '../proof/trial';
import { isRunnableTest } from './file-kinds';
import type { AuditedFile } from './story-change';

/** The checks that fail on the story's code, with some files replaced. */
async function failuresWith(
  attempt: Attempt,
  title: string,
  code: Code,
  edits: Replacement[],
  testFiles: string[] | undefined,
): Promise<CheckRun[]> {
  const { job, log } = attempt;
  const failuresOn = async (tried: Code, options: CheckOptions): Promise<CheckRun[]> =>
    (await runChecks(attempt, tried, options)).filter(({ passed }) => !passed);
  log.note(title);
  const edited = { base: code.head, head: await withFiles(attempt, code.head, edits, title) };
  const failures = await failuresOn(edited, { testFiles });
  const isInDoubt = failures.some(
    ({ name, command }) => name === 'test' && command !== job.settings.checks.test,
  );
  // Nothing else has tried the command for single files, and it may fail whatever the code.
  return isInDoubt ? failuresOn(edited, {}) : failures;
}

/**
 * The checks that fail on the story's code once the tests and settings in `undeclared` are as they
 * were.
 */
export async function oldTestsOnNewCode(
  attempt: Attempt,
  code: Code,
  files: AuditedFile[],
  undeclared: AuditedFile[],
): Promise<CheckRun[]> {
  if (undeclared.length === 0) return [];
  const putBack = undeclared.flatMap((file) => file.putBack ?? []);
  const testFiles = undeclared.every(({ kind, path }) => kind === 'test' && isRunnableTest(path))
    ? undeclared.map(({ path }) => path)
    : undefined;
  const failures = await failuresWith(attempt, 'Old tests, new code', code, putBack, testFiles);

  // A new test may rightly need the helper or the setting that was just taken away.
  const added = files
    .filter(({ kind, before }) => kind === 'test' && !before)
    .map(({ path }) => ({ path, to: undefined }));
  if (failures.length === 0 || added.length === 0) return failures;
  return failuresWith(
    attempt,
    'Old tests, new code, without the new tests',
    code,
    [...putBack, ...added],
    testFiles,
  );
}
