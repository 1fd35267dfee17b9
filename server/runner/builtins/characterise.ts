import { z } from 'zod';
import { listChanges } from '../../git/changes';
import { textFile } from '../../model/protocol/job';
import type { Outcome } from '../../model/run/outcome';
import { readParameters, texts } from '../../stories/parameters';
import { type Message, say } from '../../text/message';
import { isSourceFile } from '../../text/source-files';
import type { Attempt } from '../attempt/context';
import { isRunnableTest, kindOf } from '../audit/file-kinds';
import { type Target, emptied } from '../proof/emptying';
import { targetsOfModule } from '../proof/module-targets';
import { noticeOf } from '../proof/observation';
import { emptyOneByOne } from '../proof/own-tests';
import { Trial, withFiles } from '../proof/trial';
import { currentCode } from '../workspace/advance';
import { execute } from './executor';

const NO_TESTS = say(
  'No test was written. Write tests that call the module, and assert what it gives.',
  '没有编写任何测试。请编写调用该模块并断言其结果的测试。',
);
const NOT_ALONE = say(
  "The replay fails once the project's older tests are taken out. It must run the new tests alone, and they must need no older test file.",
  '移除项目原有的测试后，重放失败。重放命令必须只运行新测试，且新测试不能依赖原有的测试文件。',
);

const noFiles = (module: string): Message =>
  say(
    `No source file of the module "${module}" was found. Name its files in "sources".`,
    `未找到模块“${module}”的源文件。请在“sources”中列出。`,
  );

function hollow(labels: string[]): Message {
  const list = labels.slice(0, 30).join(', ');
  return say(
    `The characterisation tests still pass with these emptied: ${list}. Assert what each gives or does.`,
    `清空以下内容后，特征测试仍然通过：${list}。请对它们的结果或作用做出断言。`,
  );
}

/** An entry point is written as `total(cart)` or `Cart.total`. */
function isEntryPoint({ label }: Target, apis: string[]): boolean {
  const name = label.split(/[ .]/).at(-1) ?? '';
  const mention = new RegExp(String.raw`(?<![\w$/])${RegExp.escape(name)}\s*(?:\(|$)`);
  return label.includes(' ') && apis.some((api) => mention.test(api));
}

/** The replay, on a tree without the older tests, whose failures would be taken for the new ones'. */
async function replayAlone(attempt: Attempt, command: string, tests: string[]) {
  const { job, repository } = attempt;
  const { head: parent } = currentCode(job);
  const older = (await repository.listFiles(parent))
    .filter((file) => isRunnableTest(file) && kindOf(file, new Set()) === 'test')
    .filter((file) => !tests.includes(file))
    .map((path) => ({ path, to: undefined }));
  const head = await withFiles(attempt, parent, older, 'Without the older tests');
  const settings = { ...job.settings, checks: { test: command }, test_files: undefined };
  const replaying = { ...attempt, job: { ...job, settings, baseline: undefined } };
  const code = { base: head, head };
  return { code, trial: await Trial.start(replaying, code, tests) };
}

/** Gives what is wrong with the tests, or else the functions that they leave unpinned. */
async function tryEmptied(attempt: Attempt): Promise<{ fault?: Message; unnoticed?: string[] }> {
  const { job, repository } = attempt;
  const { commands, module, apis, sources } = readParameters(job, {
    commands: texts,
    module: z.string(),
    apis: texts.default([]),
    sources: texts.default([]),
  });
  const { base, head } = currentCode(job);
  const tests = (await listChanges(repository, base, head))
    .filter(({ path, after }) => after && isSourceFile(path))
    .map(({ path }) => path);
  const all = await targetsOfModule(repository, base, module, sources);
  if (tests.length === 0) return { fault: NO_TESTS };
  if (all.length === 0) return { fault: noFiles(module) };

  const { code, trial } = await replayAlone(attempt, commands.join(' && '), tests);
  if (trial.asItIs.failed) return { fault: NOT_ALONE };
  const passing = trial.asItIs.tests.filter(({ status }) => status === 'passed');
  const title = "With the module's functions emptied: its tests should fail";
  const notice = noticeOf(passing, await trial.on(title, code.head, emptied(all)));
  const labels = all.map(({ label }) => label);
  if (notice === 'unnoticed') return { fault: hollow(labels) };
  // A blank file need not load, and one function has just been tried alone.
  if (all.length === 1 || !all.some(({ earlyReturn }) => earlyReturn)) return { unnoticed: [] };

  const entryPoints = all.filter((target) => isEntryPoint(target, apis));
  const targets = [...new Set([...entryPoints, ...all])];
  const { unnoticed, noticed } = await emptyOneByOne({ code, targets }, trial, passing);
  if (notice === 'unclear' && noticed === 0 && unnoticed.length > 0) {
    return { fault: hollow(unnoticed) };
  }
  const missed = entryPoints.map(({ label }) => label).filter((label) => unnoticed.includes(label));
  return missed.length > 0 ? { fault: hollow(missed) } : { unnoticed };
}

/** Characterisation tests must pass on the old code, and notice when that does nothing. */
export async function characterise(attempt: Attempt): Promise<Outcome> {
  const replayed = await execute(attempt);
  if (replayed.kind !== 'passed') return replayed;
  const { fault, unnoticed = [] } = await tryEmptied(attempt);
  if (fault) return { ...replayed, kind: 'failed', reason: fault, detail: fault.en };
  if (unnoticed.length > 0) {
    const list = unnoticed.map((label) => `- ${label}\n`).join('');
    const text = `# Not pinned\n\nNo characterisation test notices when one of these is emptied.\n\n${list}`;
    attempt.produced.artifacts.push(textFile('unpinned.md', text));
  }
  return { ...replayed, outputs: { ...replayed.outputs, unnoticed } };
}
