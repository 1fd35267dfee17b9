import type { Criterion } from '../../model/definitions/fields';
import type { Code } from '../../model/run/outcome';
import type { Attempt } from '../attempt/context';
import { isRunnableTest } from '../audit/file-kinds';
import { readStoryChange } from '../audit/story-change';
import type { TestCase } from '../checks/junit';
import { findTargets } from './emptying';
import { resultsOfTest } from './observation';
import { Trial } from './trial';
import { type Story, WithoutStory } from './without-story';

async function failsWithout(without: WithoutStory, passing: TestCase[]): Promise<boolean> {
  const fate = await without.fate(passing);
  if (fate !== 'missing') return fate === 'fails';
  // That it cannot load says nothing of what it asserts, if there is a way to find out.
  return ((await without.notice(passing)) ?? 'noticed') === 'noticed';
}

/** For a runner that names no tests: the file runs without the story's other tests. */
async function fileFailsWithout(attempt: Attempt, story: Story, file: string): Promise<boolean> {
  const trial = await Trial.start(attempt, story.code, [file], ['test']);
  const aside = story.files
    .filter(({ kind, path }) => kind === 'test' && path !== file && isRunnableTest(path))
    .map(({ path, before }) => ({ path, to: before }));
  return failsWithout(new WithoutStory(attempt, story, trial, aside), []);
}

/** The numbers of the criteria whose test, which passes in `trial`, fails without the story. */
export async function findTested(
  attempt: Attempt,
  code: Code,
  trial: Trial,
  criteria: Criterion[],
): Promise<Set<number>> {
  const files = await readStoryChange(attempt, code);
  const story = { code, files, ...(await findTargets(attempt.repository, code, files)) };
  const without = new WithoutStory(attempt, story, trial);

  async function isTested({ test }: Criterion): Promise<boolean> {
    if (!test) return false;
    if (trial.asItIs.tests.some(({ origin }) => origin === test.file)) {
      const results = resultsOfTest(trial.asItIs, test);
      const passes = results.length > 0 && results.every(({ status }) => status === 'passed');
      return passes && failsWithout(without, results);
    }
    const sharing = criteria.filter((other) => other.test?.file === test.file);
    return sharing.length === 1 && fileFailsWithout(attempt, story, test.file);
  }

  const tested = new Set<number>();
  for (const criterion of criteria) if (await isTested(criterion)) tested.add(criterion.index);
  return tested;
}
