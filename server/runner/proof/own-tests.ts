import type { Code } from '../../model/run/outcome';
import { pluck } from '../../text/expressions/references';
import { type Message, say } from '../../text/message';
import type { Attempt } from '../attempt/context';
import type { AuditedFile } from '../audit/story-change';
import type { TestCase } from '../checks/junit';
import { isUnscaffolded } from '../workspace/setup';
import { type Target, emptied, findTargets } from './emptying';
import { noticeOf } from './observation';
import { Trial } from './trial';
import { type Story, WithoutStory } from './without-story';

/** What emptying the story's functions one by one showed. */
interface OneByOne {
  unnoticed: string[];
  untried: number;
}

export type Proof =
  | ({ kind: 'proven'; tests: string[] } & Partial<OneByOne>)
  | { kind: 'exempt' | 'notProven'; why: Message }
  /** With either of these, the story needs `untested`, or better tests. */
  | { kind: 'missing'; tests: string[] }
  | { kind: 'hollow'; tests: string[]; unnoticed: string[] };

const ONE_BY_ONE_MS = 30_000;

const labelsOf = (targets: Target[]): string[] => targets.map(({ label }) => label);

export async function emptyOneByOne(
  { code, targets }: Pick<Story, 'code' | 'targets'>,
  trial: Trial,
  passing: TestCase[],
): Promise<OneByOne & { noticed: number }> {
  const found = { unnoticed: [] as string[], untried: targets.length, noticed: 0 };
  const deadline = performance.now() + ONE_BY_ONE_MS;
  for (const target of targets) {
    if (performance.now() + trial.lastMs > deadline) break;
    const seen = await trial.on(
      `With only ${target.label} emptied: a test should fail`,
      code.head,
      emptied([target]),
    );
    const notice = noticeOf(passing, seen);
    if (notice === 'unnoticed') found.unnoticed.push(target.label);
    if (notice === 'noticed') found.noticed += 1;
    if (notice !== 'unclear') found.untried -= 1;
  }
  return found;
}

/** Where no experiment is needed, or none can be made. */
function proofWithoutTrial(
  { job }: Attempt,
  code: Code,
  files: AuditedFile[],
  preserves: boolean,
): Proof | undefined {
  const hasTests = files.some((file) => file.hasTests);
  if (preserves || pluck(job.task.item?.value, ['preserves']) === true) {
    return {
      kind: 'exempt',
      why: say(
        'the approved plan marks it as preserving behaviour',
        '已批准的计划将其标记为保持行为不变',
      ),
    };
  }
  if (isUnscaffolded(job, code.base)) {
    return {
      kind: 'notProven',
      why: say('there was no project before this story', '此故事之前还没有项目'),
    };
  }
  if (!files.some(({ kind }) => kind === 'product')) {
    return hasTests
      ? { kind: 'exempt', why: say('it only adds tests', '它只新增了测试') }
      : {
          kind: 'notProven',
          why: say('it changes only documents or settings', '它只改动了文档或配置'),
        };
  }
  if (!job.settings.checks.test) {
    return {
      kind: 'notProven',
      why: say('the project has no check named "test"', '项目没有名为“test”的检查'),
    };
  }
  return hasTests ? undefined : { kind: 'missing', tests: [] };
}

/**
 * Whether the coder's tests depend on what the story does. They run under its own settings, so a
 * test that those skip proves nothing.
 */
export async function proveByOwnTests(
  attempt: Attempt,
  code: Code,
  files: AuditedFile[],
  preserves = false,
): Promise<Proof> {
  const settled = proofWithoutTrial(attempt, code, files, preserves);
  if (settled) return settled;

  const testFiles = files.filter(({ hasTests }) => hasTests);
  const tests = testFiles.map(({ path }) => path);
  const story = { code, files, ...(await findTargets(attempt.repository, code, files)) };
  const trial = await Trial.startInSuite(attempt, code, tests, ['test']);
  const passing = trial.asItIs.tests.filter(({ status }) => status === 'passed');
  const without = new WithoutStory(attempt, story, trial);

  // A test inside a new source file, or in a docstring, cannot go onto the old code.
  const canBeParted = testFiles.every(({ carryOver }) => carryOver);
  const fate = canBeParted ? await without.fate(passing) : 'missing';
  if (fate === 'passes') return { kind: 'missing', tests };

  const notice = await without.notice(passing);
  if (notice === 'unnoticed') {
    // A test that something no longer happens fails on the old function, and passes on an empty one.
    const onlyRemoves = fate === 'fails' && !story.targets.some(({ isNew }) => isNew);
    return onlyRemoves
      ? { kind: 'proven', tests }
      : { kind: 'hollow', tests, unnoticed: labelsOf(story.targets) };
  }
  const { noticed = 0, ...found } =
    story.targets.length > 1 ? await emptyOneByOne(story, trial, passing) : { noticed: 0 };
  if (notice === 'noticed' || noticed > 0 || fate === 'fails') {
    return { kind: 'proven', tests, ...found };
  }
  return {
    kind: 'notProven',
    why: say(
      `its tests cannot run without it, and none of its code could be emptied (${tests.join(', ')})`,
      `没有该改动时其测试无法运行，且没有可以清空的代码（${tests.join(', ')}）`,
    ),
  };
}
