import { z } from 'zod';
import { listChanges } from '../../git/changes';
import { blocks, findingSchema } from '../../model/definitions/finding';
import type { Outcome } from '../../model/run/outcome';
import { exceptionSchema } from '../../model/run/outputs';
import { lastSegment } from '../../model/run/step-path';
import { readParameters, texts } from '../../stories/parameters';
import { tidyPath } from '../../text/file-patterns';
import { say } from '../../text/message';
import type { Attempt } from '../attempt/context';
import { kindOf } from '../audit/file-kinds';
import { outOfScope } from '../audit/scope';
import { currentCode } from '../workspace/advance';

const findings = z.array(findingSchema).default([]);

/**
 * Holds a fixer to the files of the open findings. A fix for anything else, such as a failed
 * replay, is held to the files that the run had changed. New tests are always welcome.
 */
export async function holdToFindings({ job, repository }: Attempt): Promise<Outcome> {
  const given = readParameters(job, {
    findings,
    risks: findings,
    exceptions: z.array(exceptionSchema).default([]),
  });
  const code = currentCode(job);
  const open = [...given.findings, ...given.risks].filter(blocks);
  const named =
    open.length > 0
      ? [...new Set(open.map(({ file }) => file.replace(/(?::\d+)+(?:-\d+)?$/, '')))]
      : await repository.changedFiles(job.origin.startCommit, code.base);
  // The diff spans all rounds, and the findings are those of the last.
  const earlier = texts.default([]).parse(job.siblings[lastSegment(job.task.path)]?.cleared);
  const changed = (await listChanges(repository, code.base, code.head))
    .filter(({ path, before }) => before || kindOf(path, new Set()) !== 'test')
    .map(({ path }) => path);
  const declared = given.exceptions
    .filter(({ reason }) => reason.trim())
    .map(({ path }) => tidyPath(path));

  const outside = outOfScope(changed, [...named, ...earlier], declared);
  const outputs = { cleared: changed.filter((file) => !outside.includes(file)), outside };
  const strays = outside.filter((file) => !declared.includes(file)).join(', ');
  if (!strays) return { kind: 'passed', outputs, code };
  const reason = say(
    `The fix changes files that the feedback does not concern: ${strays}`,
    `修复改动了与反馈无关的文件：${strays}`,
  );
  return {
    kind: 'failed',
    outputs: { ...outputs, faults: [reason.en] },
    code,
    reason,
    detail: `${reason.en}.\nPut each back as \`git show base:FILE\` has it, or delete it if you added it. If the fix needs one, declare it under \`exceptions\` with the reason. You may change: ${named.slice(0, 50).join(', ')}`,
  };
}
