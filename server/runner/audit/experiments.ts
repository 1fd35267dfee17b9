import { type Replacement, replaceFiles } from '../../git/edit-files';
import type { Code } from '../../model/run/outcome';
import { pluck } from '../../text/expressions/references';
import type { Attempt } from '../attempt/context';
import { type CheckOptions, type CheckRun, runChecks } from '../checks/checks';
import { isUnscaffolded } from '../workspace/setup';
import type { AuditedFile } from './story-change';

/** The checks that fail on one end of the story's commits, with some files replaced. */
async function failuresWith(
  attempt: Attempt,
  title: string,
  code: Code,
  end: keyof Code,
  edits: Replacement[],
  options: CheckOptions,
): Promise<CheckRun[]> {
  const { repository, job, log } = attempt;
  const failuresOn = async (tried: Code, chosen: CheckOptions): Promise<CheckRun[]> =>
    (await runChecks(attempt, tried, chosen)).filter(({ passed }) => !passed);
  log.note(title);
  const base = code[end];
  const edited = {
    base,
    head: await repository.commit({
      tree: await replaceFiles(repository, base, edits),
      parents: [base],
      message: title,
      author: job.origin.author,
    }),
  };
  const failures = await failuresOn(edited, options);
  if (
    !failures.some(({ name, command }) => name === 'test' && command !== job.settings.checks.test)
  ) {
    return failures;
  }

  // Nothing else has tried `test_files`, and one that always fails would prove every story.
  log.note('The same files on the story as it is: these should pass');
  return (await failuresOn(code, { only: ['test'], testFiles: options.testFiles })).length === 0
    ? failures
    : failuresOn(edited, { ...options, testFiles: undefined });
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
  const testFiles = undeclared.every(({ kind }) => kind === 'test')
    ? undeclared.map(({ path }) => path)
    : undefined;
  const failures = await failuresWith(attempt, 'Old tests, new code', code, 'head', putBack, {
    testFiles,
  });

  // A new test may rightly need the helper or the setting that was just taken away.
  const added = files
    .filter(({ kind, before }) => kind === 'test' && !before)
    .map(({ path }) => ({ path, to: undefined }));
  if (failures.length === 0 || added.length === 0) return failures;
  return failuresWith(
    attempt,
    'Old tests, new code, without the new tests',
    code,
    'head',
    [...putBack, ...added],
    { testFiles },
  );
}

export type Proof =
  | { kind: 'proven' | 'weak'; tests: string[] }
  | { kind: 'exempt' | 'notProven'; why: string }
  /** The story needs `untested`, or better tests. */
  | { kind: 'missing'; tests: string[] };

const LOAD_FAILURE =
  /Cannot find (?:module|package)|MODULE_NOT_FOUND|Failed to (?:load|resolve)|does not provide an export|is not a (?:function|constructor)|ModuleNotFoundError|ImportError|has no attribute|undefined: |(?:build|setup) failed|cannot find (?:symbol|function|value|type)|COMPILATION ERROR|Compilation failed|unresolved (?:import|reference)|LoadError/i;

/**
 * Whether the story's tests fail without its change. They run under its own settings, so a test
 * that those skip proves nothing.
 */
export async function newTestsOnOldCode(
  attempt: Attempt,
  code: Code,
  files: AuditedFile[],
  preserves = false,
): Promise<Proof> {
  const { settings, task } = attempt.job;
  const tests = files.filter(({ hasTests }) => hasTests);
  const names = tests.map(({ path }) => path);
  if (preserves || pluck(task.item?.value, ['preserves']) === true) {
    return { kind: 'exempt', why: 'the approved plan marks it as preserving behaviour' };
  }
  if (isUnscaffolded(attempt.job, code.base)) {
    return { kind: 'notProven', why: 'there was no project before this story' };
  }
  if (!files.some(({ kind }) => kind === 'product')) {
    return tests.length > 0
      ? { kind: 'exempt', why: 'it only adds tests' }
      : { kind: 'notProven', why: 'it changes only documents or settings' };
  }
  if (!settings.checks.test) {
    return { kind: 'notProven', why: 'the project has no check named "test"' };
  }
  if (tests.length === 0) return { kind: 'missing', tests: [] };

  const separable = tests.filter(({ carryOver }) => carryOver);
  const options = {
    only: ['test'],
    retry: false,
    testFiles: separable.every(({ kind }) => kind === 'test')
      ? separable.map(({ path }) => path)
      : undefined,
  };
  const [failure] =
    separable.length > 0
      ? await failuresWith(
          attempt,
          'New tests, old code: these should fail',
          code,
          'base',
          files.flatMap((file) => file.carryOver ?? []),
          options,
        )
      : [];
  if (failure) {
    return {
      kind: failure.name !== 'test' || LOAD_FAILURE.test(failure.output ?? '') ? 'weak' : 'proven',
      tests: names,
    };
  }
  return separable.length < tests.length
    ? {
        kind: 'notProven',
        why: `its tests are inside the code that they test (${names.join(', ')})`,
      }
    : { kind: 'missing', tests: names };
}
