import path from 'node:path';
import { listChanges } from '../../git/changes';
import { splitNul } from '../../git/git';
import type { Job } from '../../model/protocol/job';
import { baselineOf, isSlow } from '../../model/run/baseline';
import type { CheckResult, Code } from '../../model/run/outcome';
import { pluck } from '../../text/expressions/references';
import type { Attempt } from '../attempt/context';
import { isRunnableTest, kindOf } from '../audit/file-kinds';

const MOST_FILES = 200;
const STANDS_FOR_FOLDER = /^(?:index|__init__|mod|lib|main)$/;

const isTest = (file: string): boolean => kindOf(file, new Set()) === 'test';

function isWorthNarrowing({ baseline, settings, siblings }: Job): boolean {
  const { test } = settings.checks;
  const earlier = pluck(Object.values(siblings), ['checks']) as (CheckResult | undefined)[];
  // What only the whole suite found must be mended before a validator is paid again.
  const wholeHasFailed = earlier.flat().some((each) => each?.command === test && !each?.passed);
  return isSlow(baselineOf(baseline, 'test', test)?.milliseconds ?? 0) && !wholeHasFailed;
}

/** The word by which other files import it. */
function moduleName(file: string): string {
  const { name, dir } = path.posix.parse(file);
  return STANDS_FOR_FOLDER.test(name) && dir ? path.posix.basename(dir) : name;
}

async function testsNaming({ repository }: Attempt, commit: string, sources: string[]) {
  if (sources.length === 0) return [];
  const words = sources.flatMap((file) => ['-e', moduleName(file)]);
  const { stdout } = await repository.tryGit(['grep', '-lzwFI', ...words, commit]);
  return splitNul(stdout)
    .map((found) => found.slice(commit.length + 1))
    .filter((file) => isTest(file) && isRunnableTest(file));
}

/**
 * For a slow suite: the tests that a change adds or alters, and those that name a module which it
 * changes. Nothing where the whole suite should run, as after a change to its settings.
 */
export async function affectedTests(attempt: Attempt, code: Code): Promise<string[] | undefined> {
  if (!isWorthNarrowing(attempt.job)) return undefined;
  const changes = await listChanges(attempt.repository, code.base, code.head);
  const kinds = Map.groupBy(changes, (change) => kindOf(change.path, new Set()));
  if (kinds.has('settings') || changes.length > MOST_FILES) return undefined;
  const own = (kinds.get('test') ?? []).flatMap((change) => (change.after ? change.path : []));
  // Nothing that was there before can name a new module.
  const altered = (kinds.get('product') ?? []).flatMap((change) =>
    change.before ? change.path : [],
  );
  const tests = new Set([...own, ...(await testsNaming(attempt, code.head, altered))]);
  return tests.size > 0 && tests.size <= MOST_FILES ? [...tests] : undefined;
}
