import path from 'node:path';
import { listChanges } from '../../git/changes';
import type { Code } from '../../model/run/outcome';
import type { Attempt } from '../attempt/context';
import { kindOf } from '../audit/file-kinds';
import type { Checked } from './run-check';
import { declares, resultsIn } from './test-names';
import { type Execution, resultsOf } from './verdict';

/** The story's new tests among those that failed in `first`. Without names, a stack trace tells. */
async function ownFailures({ repository }: Attempt, code: Code, first: Execution, known: string[]) {
  const failures = resultsOf(first).filter(
    ({ name, status }) => status === 'failed' && !known.includes(name),
  );
  const names: string[] = [];
  for (const { path: file, before, after } of await listChanges(repository, code.base, code.head)) {
    if (!after || kindOf(file, new Set()) !== 'test') continue;
    const text = (await repository.readFile(code.head, file)) ?? '';
    const old = (await repository.readFile(code.base, file)) ?? '';
    const added = resultsIn(failures, { path: file, text }).filter((test) => !declares(old, test));
    names.push(...added.map(({ name }) => name));
    const isInTrace = first.output.includes(`${path.posix.basename(file)}:`);
    if (failures.length === 0 && !before && isInTrace) names.push(file);
  }
  return names;
}

/** A test that fails and then passes is forgiven, unless the story added it. */
export async function refuseOwnFlaky(
  attempt: Attempt,
  code: Code,
  checked: Checked,
): Promise<Checked> {
  const { flaky, first, tests } = checked;
  if (!flaky || !attempt.job.task.item) return checked;
  const failed = await ownFailures(attempt, code, first, tests?.known ?? []);
  if (failed.length === 0) return checked;
  const output = `These tests, which the story adds, failed and then passed on the same code: ${failed.join(', ')}. Find what makes them unreliable, in the test or in the code, and mend it.\n\n${first.output}`;
  return {
    ...checked,
    passed: false,
    flaky: false,
    tests: tests && {
      ...tests,
      failed,
      flaky: tests.flaky.filter((name) => !failed.includes(name)),
    },
    last: { ...first, output },
  };
}
