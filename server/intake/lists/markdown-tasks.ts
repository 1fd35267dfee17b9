import type { Line } from '../../text/markdown';
import { lineOf } from '../location';
import { type Draft, titleFrom } from './draft';
import { BULLET } from './vocabulary';

const TASK =
  /^\s*(?:[-*+]|\d+\.)\s+\[(.{0,2})\]\s+(~~)?[*`[]{0,2}(T-?\d+(?:[.-]?[a-zA-Z]\d?|\.\d+)?)(?![A-Za-z\d])[*`\]]{0,2}[:：.]?\*{0,2}(.*)$/u;
const NUMBERED_TASK =
  /^\s*[-*+]\s+\[(.{0,2})\]\*?\s+(~~)?\*{0,2}(\d{1,4}(?:\.\d{1,4})*[a-z]?(?=\.\s)|\d{1,4}(?:\.\d{1,4})+[a-z]?)[.:：]?\*{0,2}\s(.*)$/u;
const TAGS = /^(?:\s*\*{0,2}\[(?:P\d?|US[-\s]?\d+[^\]]{0,20})\]\*{0,2})+/;
const NEEDS =
  /(?:depends\s+on|blocked\s+by|依赖于?)[\s:：*]*((?:T-?\d+[a-z]?|[\s,，、/&+–—~-]|\.\.|and\b|through\b|to\b|和|至|\([^()]*\))+)/gi;

function statusOf(mark: string): string {
  if (/[xX✓✔✅]/u.test(mark)) return 'done';
  return /[~-]/.test(mark) ? 'skipped' : '';
}

function tasksLike(pattern: RegExp, name: string, lines: Line[]): Draft[] {
  const tasks: { line: Line; match: string[]; more: string[]; above: string[] }[] = [];
  let above: { level: number; title: string }[] = [];
  let open: string[] | undefined;
  let afterBlank = false;
  for (const line of lines) {
    const { heading, text } = line;
    const found = line.literal ? null : pattern.exec(text);
    // Step 2.1 is a part of task 2, where there is one.
    const isStep =
      pattern === NUMBERED_TASK && open && found?.[3]?.startsWith(`${tasks.at(-1)?.match[3]}.`);
    const match = isStep ? null : found;
    if (heading) above = [...above.filter(({ level }) => level < heading.level), heading];
    if (match) {
      tasks.push({
        line,
        match,
        more: (open = []),
        above: above.filter(({ level }) => level > 1).map(({ title }) => title),
      });
    } else if (
      heading ||
      (!isStep &&
        /^\S/.test(text) &&
        (afterBlank || BULLET.test(text) || /^(?:\*\*|---)/.test(text)))
    ) {
      open = undefined;
    } else if (text.trim()) open?.push(text.trim());
    afterBlank = !text.trim();
  }
  return tasks.map(
    ({ line, match: [, mark = '', struck, id = '', rest = ''], more, above: phases }) => {
      const text = [rest.replace(TAGS, '').trim(), ...more]
        .map((part) => (BULLET.test(part) ? `\n${part}` : ` ${part}`))
        .join('')
        .trim();
      return {
        id,
        title: titleFrom(text),
        description: [text, phases.join(' › ')].filter(Boolean).join('\n\n'),
        criteria: [],
        priority: /\bP\d\b/.exec(phases.join(' '))?.[0],
        status: statusOf(mark) || (struck && 'skipped'),
        needs: [...text.matchAll(NEEDS)]
          .map(([, ids = '']) => ids)
          .filter((ids) => /T-?\d/.test(ids))
          .join(', '),
        source: [line.text, ...more].join('\n').trim(),
        place: lineOf(name, line.number),
      };
    },
  );
}

/**
 * spec-kit's tasks.md: `- [x] T001 [P] [US1] text`, under phase headings that carry the priority.
 */
export const readTasks = (name: string, lines: Line[]): Draft[] => tasksLike(TASK, name, lines);

const SHARE_OF_A_TASK_LIST = 0.6;

/** OpenSpec's tasks.md: `- [x] 1.2 text`. A few such lines in a document are only its checklist. */
export function readNumberedTasks(name: string, lines: Line[]): Draft[] {
  const tasks = tasksLike(NUMBERED_TASK, name, lines);
  const inTasks = tasks.reduce((sum, { source = '' }) => sum + source.length, 0);
  const inAll = lines
    .filter(({ heading, literal }) => !heading && literal !== 'comment')
    .reduce((sum, { text }) => sum + text.trim().length, 0);
  return inTasks >= SHARE_OF_A_TASK_LIST * inAll ? tasks : [];
}
