import type { Exception } from '../model/run/outputs';
import { fenced } from '../text/markdown';
import { type Locale, say } from '../text/message';

const LONGEST_DIFF = 20_000;

/** What an agent made of the conflicts with the base branch. */
export interface Resolution {
  files: string[];
  notes: string;
  /** From the files with their markers to the resolved ones. */
  diff: string;
  /** Tests that no longer expect what one side had them expect. */
  exceptions?: Exception[];
}

/** What putting a run on its base branch took, that a person should know of before delivery. */
export interface DeliveryNotes {
  resolution?: Resolution;
  /** Why the commits are not signed, although the user's git signs. */
  unsigned?: string;
}

function auditOf({ exceptions = [] }: Resolution, locale: Locale): string {
  if (exceptions.length === 0) {
    return say(
      "The resolution passed the audit and the checks. Each side's tests in these files pass on it as they were.",
      '该解决方案已通过审计和检查。双方在这些文件中的原有测试均可通过。',
    )[locale];
  }
  const heading = say(
    '**The resolution changes what these tests expect. Approving accepts that.**',
    '**该解决方案改变了以下测试的预期。批准即表示接受。**',
  );
  const lines = exceptions.map(({ path, reason }) => `${path}: ${reason}`);
  return `${heading[locale]}\n\n${fenced(lines.join('\n'))}`;
}

/** Puts the notes under the report's first paragraph. */
export function withDeliveryNotes(
  report: string,
  { resolution, unsigned }: DeliveryNotes,
  locale: Locale,
): string {
  const sections = [
    resolution && [
      `## ${say('Conflicts with the base branch that an agent resolved', '智能体解决的与基础分支的冲突')[locale]}`,
      fenced([...resolution.files, '', resolution.notes].join('\n').trim()),
      auditOf(resolution, locale),
      fenced(resolution.diff.slice(0, LONGEST_DIFF), 'diff'),
    ],
    unsigned && [
      `## ${say('The commits could not be signed', '提交未能签名')[locale]}`,
      fenced(unsigned),
    ],
  ].flatMap((parts) => (parts ? `${parts.join('\n\n')}\n\n` : []));
  return report.replace(/^(?=## )|$(?![^])/m, () => sections.join(''));
}
