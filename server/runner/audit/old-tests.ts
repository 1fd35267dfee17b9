import type { Replacement } from '../../git/edit-files';
import type { Code } from '../../model/run/outcome';
import type { Attempt } from '../attempt/context';
import { runNarrowed } from '../checks/checks';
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
  attempt.log.note(title);
  const edited = { base: code.head, head: await withFiles(attempt, code.head, edits, title) };
  const { runs } = await runNarrowed(attempt, edited, { testFiles });
  return runs.filter(({ passed }) => !passed);
}

/**
 * The checks that fail on the story's code once the tests and settings in `undeclared` are as they
 * were.
 */
async function oldTestsOnNewCode(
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

/**
 * A test that the story's scope names by its own path is meant to change, so where its old form
 * fails, it is left to the validator to accept, as if the coder had declared it.
 */
export async function tryOldTests(
  attempt: Attempt,
  code: Code,
  files: AuditedFile[],
  { altered, listed }: { altered: AuditedFile[]; listed: string[] },
): Promise<{ undeclared: AuditedFile[]; failures: CheckRun[]; designed: string[] }> {
  const failures = await oldTestsOnNewCode(attempt, code, files, altered);
  const designed = altered.filter(({ kind, path }) => kind === 'test' && listed.includes(path));
  if (failures.length === 0 || designed.length === 0) {
    return { undeclared: altered, failures, designed: [] };
  }
  const undeclared = altered.filter((file) => !designed.includes(file));
  return {
    undeclared,
    failures: await oldTestsOnNewCode(attempt, code, files, undeclared),
    designed: designed.map(({ path }) => path),
  };
}
