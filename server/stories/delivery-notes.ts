import { say } from '../text/message';

const LONGEST_DIFF = 20_000;

/** What an agent made of the conflicts with the base branch. */
export interface Resolution {
  files: string[];
  notes: string;
  /** From the files with their markers to the resolved ones. */
  diff: string;
}

/** What putting a run on its base branch took, that a person should know of before delivery. */
export interface DeliveryNotes {
  resolution?: Resolution;
  /** Why the commits are not signed, although the user's git signs. */
  unsigned?: string;
}

/** In a fence that the text cannot close. */
function fenced(text: string, language = ''): string {
  const fence = '`'.repeat(Math.max(2, ...(text.match(/`+/g) ?? []).map((run) => run.length)) + 1);
  return `${fence}${language}\n${text}\n${fence}`;
}

/** Puts the notes under the report's first paragraph, in the report's own language. */
export function withDeliveryNotes(report: string, { resolution, unsigned }: DeliveryNotes): string {
  const locale = /^# \p{Script=Han}/u.test(report) ? 'zh' : 'en';
  const sections = [
    resolution && [
      `## ${say('Conflicts with the base branch that an agent resolved', '智能体解决的与基础分支的冲突')[locale]}`,
      fenced([...resolution.files, '', resolution.notes].join('\n').trim()),
      fenced(resolution.diff.slice(0, LONGEST_DIFF), 'diff'),
    ],
    unsigned && [
      `## ${say('The commits could not be signed', '提交未能签名')[locale]}`,
      fenced(unsigned),
    ],
  ].flatMap((parts) => (parts ? `${parts.join('\n\n')}\n\n` : []));
  return report.replace(/^(?=## )|$(?![^])/m, () => sections.join(''));
}
