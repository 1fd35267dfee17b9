import { z } from 'zod';
import { textFile } from '../../model/protocol/job';
import type { Outcome } from '../../model/run/outcome';
import { readParameters, texts } from '../../stories/parameters';
import { matcherOf } from '../../text/file-patterns';
import { type Message, joinMessages, say } from '../../text/message';
import type { Attempt } from '../attempt/context';
import { refusedAmong } from '../policy/paths';
import { currentCode } from '../workspace/advance';

export function trespasses(
  changed: string[],
  { allow, within, deny = [] }: Partial<Record<'allow' | 'within' | 'deny', string[]>>,
): Message[] {
  const denied = refusedAmong(changed, { protect: deny }).join(', ');
  const outside = [allow, within].flatMap((patterns) => {
    const files = refusedAmong(changed, { within: [patterns] }).join(', ');
    const bounds = patterns?.join(', ');
    return files
      ? [
          say(
            `${files} changed, but only these may: ${bounds}.`,
            `${files} 被修改，但只允许修改：${bounds}。`,
          ),
        ]
      : [];
  });
  return denied
    ? [say(`${denied} may not be changed.`, `不允许修改 ${denied}。`), ...outside]
    : outside;
}

export async function confine({ job, repository }: Attempt): Promise<Outcome> {
  const bounds = readParameters(job, {
    allow: texts.optional(),
    within: texts.optional(),
    deny: texts.optional(),
    require_change: z.boolean().optional(),
  });
  const code = currentCode(job);
  const changed = await repository.changedFiles(code.base, code.head);
  const outputs = { paths: changed };
  if (bounds.require_change && changed.length === 0) {
    return {
      kind: 'failed',
      outputs: { ...outputs, faults: ['Nothing was changed'] },
      code,
      reason: say('Nothing was changed.', '没有任何改动。'),
      detail: 'You gave PASS, but no file has changed. Do the work in your checkout.',
    };
  }
  const faults = trespasses(changed, {
    ...bounds,
    deny: [...(bounds.deny ?? []), ...(job.settings.protected ?? [])],
  });
  if (faults.length === 0) return { kind: 'passed', outputs, code };
  const reason = joinMessages(faults, ' ');
  return {
    kind: 'failed',
    outputs: { ...outputs, faults: faults.map(({ en }) => en) },
    code,
    reason,
    detail: `${reason.en}\n\nPut those files back as \`git show base:FILE\` has them, and delete those that you added.`,
  };
}

export async function runChanges({ job, repository, produced }: Attempt): Promise<Outcome> {
  const { flag } = readParameters(job, { flag: texts.default([]) });
  const code = { base: job.origin.startCommit, head: currentCode(job).head };
  const [changed, diff] = await Promise.all([
    repository.changedFiles(code.base, code.head),
    repository.diff(code.base, code.head),
  ]);
  produced.artifacts.push(textFile('run.diff', diff));
  return {
    kind: 'passed',
    outputs: { paths: changed, flagged: changed.filter(matcherOf(flag, { nocase: true })) },
    code,
  };
}
