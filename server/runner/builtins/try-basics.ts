import { z } from 'zod';
import { listChanges } from '../../git/changes';
import type { Outcome } from '../../model/run/outcome';
import { FEATURE_LIST, PROGRESS_NOTES, readFeatureList } from '../../stories/feature-list';
import { readParameters } from '../../stories/parameters';
import { say } from '../../text/message';
import { isSourceFile } from '../../text/source-files';
import type { Attempt } from '../attempt/context';
import { kindOf } from '../audit/file-kinds';
import { describeFailures } from '../checks/checks';
import { failedAmong } from '../proof/observation';
import { Trial } from '../proof/trial';
import { currentCode } from '../workspace/advance';

/** A list has its foundations first. */
const BASIC_FEATURES = 3;

/**
 * The files that a feature's landing added. That commit is found by its line in the notes, which
 * outlives the run and any style of commit message.
 */
async function addedWith({ repository }: Attempt, head: string, id: string): Promise<string[]> {
  const line = `^${id.replace(/[\\^$.*+?()[\]{}|]/g, '\\$&')} passes: `;
  const found = await repository.git([
    ...['log', '--first-parent', '--no-patch', '--format=%H %P', `-G${line}`],
    ...[head, '--', PROGRESS_NOTES],
  ]);
  const [commit, parent] = found.split('\n').at(-1)?.split(' ') ?? [];
  if (!commit || !parent) return [];
  const changes = await listChanges(repository, parent, commit);
  return changes.filter(({ before }) => !before).map(({ path }) => path);
}

/** A feature that was marked by hand has no landing, so its tests are known by their names. */
async function testsOfBasics(attempt: Attempt, head: string): Promise<string[]> {
  const { repository } = attempt;
  const list = readFeatureList(await repository.readFile(head, FEATURE_LIST));
  const passing = list.kind === 'features' ? list.features.filter(({ done }) => done) : [];
  const tests = (await repository.listFiles(head)).filter(
    (file) => isSourceFile(file) && kindOf(file, new Set()) === 'test',
  );
  const found = new Set<string>();
  for (const { id } of passing.slice(0, BASIC_FEATURES)) {
    const added = await addedWith(attempt, head, id);
    const name = new RegExp(String.raw`acceptance|\b${RegExp.escape(id)}\b`, 'i');
    const own = tests.filter((file) => (added.length > 0 ? added.includes(file) : name.test(file)));
    for (const file of own) found.add(file);
  }
  return [...found];
}

/** Unlike the checks, it does not forgive a test that already failed on the base branch. */
async function failuresOfBasics(attempt: Attempt): Promise<string> {
  const code = currentCode(attempt.job);
  const tests = await testsOfBasics(attempt, code.head);
  if (tests.length === 0) return '';
  const { asItIs, runs } = await Trial.start(attempt, code, tests, ['test']);
  const failed = failedAmong([...asItIs.tests, ...asItIs.wholeFiles]).map(
    ({ origin, name, message = '' }) => `- ${origin}: ${name}: ${message.trim().slice(0, 500)}`,
  );
  return failed.join('\n') || describeFailures(runs);
}

/** Runs the tests of the first features that pass, so that nothing is built on a broken app. */
export async function tryBasics(attempt: Attempt): Promise<Outcome> {
  const { required } = readParameters(attempt.job, { required: z.boolean() });
  const failures = await failuresOfBasics(attempt);
  const broken =
    failures &&
    `**The tests of the basic features fail. Repair this before anything else**, even if they failed on the base branch.\n\n${failures}`;
  const verdict = { outputs: { broken }, code: currentCode(attempt.job) };
  if (!broken || !required) return { kind: 'passed', ...verdict };
  const reason = say('The tests of the basic features fail.', '基础功能的测试未通过。');
  return { kind: 'failed', ...verdict, reason, detail: broken };
}
