import type { Code, Outcome } from '../../model/run/outcome';
import { type Values, asText, fill } from '../../text/expressions/references';
import { say } from '../../text/message';
import { Refusal } from '../../text/refusal';
import type { Attempt } from '../attempt/context';
import { currentCode } from '../workspace/advance';

const MAX_DIFF_CHARACTERS = 20_000_000;

/**
 * `HEAD` is the commit that the step looks at, and the base branch's name is its tip when the run
 * began.
 */
async function resolve({ job, repository }: Attempt, revision: string): Promise<string> {
  const [, name = '', steps = ''] = /^([^~^]*)(.*)$/.exec(revision.trim()) ?? [];
  const { baseBranch, startCommit, baseCommit = startCommit } = job.origin;
  const known = new Map([
    ['HEAD', currentCode(job).head],
    [baseBranch, baseCommit],
    [`origin/${baseBranch}`, baseCommit],
  ]);
  const commit = await repository.resolve((known.get(name) ?? name) + steps);
  if (commit) return commit;
  throw new Refusal(
    say(
      `git-diff cannot find "${revision}". Give a commit, HEAD, HEAD~N or ${baseBranch}.`,
      `git-diff 找不到“${revision}”。请提供提交号、HEAD、HEAD~N 或 ${baseBranch}。`,
    ),
  );
}

/**
 * By default: the work of this group or run; else the pull request or push that started it; else
 * the last commit.
 */
async function range(attempt: Attempt, params: Values): Promise<{ base?: string; head: string }> {
  const { job, repository } = attempt;
  const { origin, task } = job;
  const own = task.source.code ?? { base: origin.startCommit, head: task.source.runHead };
  const worked = own.base !== own.head;
  const usualHead = worked ? own.head : (origin.change?.head ?? own.head);
  const head = params.head ? await resolve(attempt, asText(params.head)) : usualHead;
  if (worked && !params.base) return { base: own.base, head };
  const against = params.base ? await resolve(attempt, asText(params.base)) : origin.change?.base;
  if (!against) return { base: await repository.resolve(`${head}^`), head };
  return { base: (await repository.tryGit(['merge-base', against, head])).stdout || against, head };
}

export async function gitDiff(attempt: Attempt): Promise<Outcome> {
  const { job, repository } = attempt;
  try {
    const { base, head } = await range(
      attempt,
      fill(job.task.params, (reference) => job.task.values[reference]) as Values,
    );
    const from = base ?? (await repository.git(['mktree'], { input: '' }));
    const [diff, files, messages] = await Promise.all([
      repository.diff(from, head),
      repository.changedFiles(from, head),
      repository.git(['log', '-n', '100', '--format=%B', base ? `${base}..${head}` : head]),
    ]);
    if (diff.length > MAX_DIFF_CHARACTERS) {
      return {
        kind: 'stuck',
        reason: say(
          'The diff is longer than the limit of 20 million characters.',
          '差异超过了 2000 万字符的上限。',
        ),
      };
    }
    const code: Code | undefined = base ? { base, head } : undefined;
    return {
      kind: 'passed',
      outputs: { diff, files, messages: messages.trim(), base: from, head },
      code,
    };
  } catch (error) {
    if (error instanceof Refusal) return { kind: 'stuck', reason: error.text, badInput: true };
    throw error;
  }
}
