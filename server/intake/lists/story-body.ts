import { type Line, isTableRule, tableCells } from '../../text/markdown';
import type { Draft } from './draft';
import { BULLET, type Field, fieldNamed, splitCriteria } from './vocabulary';

type Body = Pick<Draft, 'description' | 'criteria' | 'priority' | 'status' | 'needs'> & {
  title?: string;
};

interface Label {
  field?: Field;
  value: string;
}

const BOLD_LABEL =
  /^(?:\*\*|__)([^*_]{1,60}?)(?:[:：]\s?(?:\*\*|__)|(?:\*\*|__)\s?(?:[:：]|$))(.*)$/;
const PLAIN_LABEL = /^([^:：]{1,60})[:：](.*)$/;
const UNFINISHED = /(?:[,，、–]|and|through)$/;
const SCENARIO_STEP = /^\W*(?:when|then|and|but|当|那么|则|并且)(?![a-z])/i;
const SCENARIO_WORD =
  /^\W*(?:given|when|then|and|but|scenario|AC[-\s]?\d|假如|假设|给定|当|那么|则|并且|场景)/i;

function labelOf(text: string): Label | undefined {
  const [, bold, afterBold = ''] = BOLD_LABEL.exec(text) ?? [];
  if (bold) return { field: fieldNamed(bold)?.field, value: afterBold.trim() };
  const [, name = text, value = ''] = PLAIN_LABEL.exec(text) ?? [];
  const field = fieldNamed(name)?.field;
  return field && (name !== text || field === 'criteria')
    ? { field, value: value.replace(/^\*{1,3}|\*{1,3}$/g, '').trim() }
    : undefined;
}

/**
 * The fields on one line: `**Priority:** P0 | **Depends on:** US-1`, or the row `| Priority | P0
 * |`.
 */
function labelsOf({ text, heading, literal }: Line): Label[] {
  if (literal) return [];
  if (heading) {
    return [labelOf(heading.title) ?? { field: fieldNamed(heading.title)?.field, value: '' }];
  }
  const words = text.trim().replace(/^>\s*/, '').replace(BULLET, '');
  if (words.startsWith('|')) {
    const [name = '', value = '', more] = tableCells(words);
    const field = fieldNamed(name)?.field;
    return field && more === undefined && !fieldNamed(value) ? [{ field, value }] : [];
  }
  const [first = '', ...rest] = words
    .split(/[|｜]|[\s·•](?=\*\*[^*]{1,30}(?:[:：]\*\*|\*\*[:：]))/)
    .map((part) => part.trim());
  const own = labelOf(first);
  const others = rest.flatMap((part) => labelOf(part) ?? []);
  if (!own) return [];
  return others.length > 0 ? [own, ...others] : [labelOf(words) ?? own];
}

const indentOf = (text: string): number =>
  text.slice(0, text.length - text.trimStart().length).replaceAll('\t', '    ').length;

/**
 * One criterion for each outermost bullet, row or paragraph, with whatever is wrapped or nested
 * under it.
 */
function criteriaIn(lines: Line[]): string[] {
  const criteria: string[] = [];
  let indent = Infinity;
  let isOpen = false;
  for (const [index, { text, literal, heading }] of lines.entries()) {
    const words = heading?.title ?? text.trim();
    const isBullet = !literal && BULLET.test(words);
    if (
      !words ||
      isTableRule(words) ||
      isTableRule(lines[index + 1]?.text ?? '') ||
      /^(?:```|~~~)/.test(words)
    ) {
      isOpen = false;
      continue;
    }
    const continues =
      SCENARIO_STEP.test(words) &&
      /\bgiven\b|假如|假设|给定/i.test(criteria.at(-1)?.slice(0, 300) ?? '') &&
      !/^\d/.test(words);
    const isWrapped =
      !isBullet && !heading && isOpen && !words.startsWith('|') && (indent < Infinity || literal);
    if (criteria.length > 0 && (continues || isWrapped || indentOf(text) > indent + 1)) {
      criteria[criteria.length - 1] += `${isBullet || literal ? '\n' : ' '}${words}`;
    } else {
      criteria.push(
        words.startsWith('|') ? tableCells(words).join(' | ') : words.replace(BULLET, ''),
      );
      if (isBullet) indent = indentOf(text);
    }
    isOpen = true;
  }
  return criteria.filter(Boolean);
}

/** A bold line or a heading within the criteria that only groups the bullets under it. */
const groupsCriteria = ({ field, value }: Label, next: Line | undefined): boolean =>
  !field && !value && /^[-*+]\s+\[.\]/.test(next?.text.trim() ?? '');

/** The lines under a story's heading. What is no field of a story stays in its description. */
export function readBody(all: Line[]): Body {
  const lines = all.filter(
    ({ literal, text }) => literal !== 'comment' && (literal || !/^[-*_]{3,}$/.test(text.trim())),
  );
  const body: Partial<Body> = {};
  const description: string[] = [];
  const [inline, listed]: [string[], Line[]] = [[], []];
  let open: { field: Field; indent: number; isList: boolean } | undefined;

  for (const [index, line] of lines.entries()) {
    const words = line.text.trim();
    const isBullet = BULLET.test(words);
    // A criterion may well begin "Status:" or "**Errors:**"; only a sibling of the label's own
    // bullet is a field.
    const isNested = open && isBullet && indentOf(line.text) > open.indent;
    const isBoldField =
      /^[-*+]\s+\*\*/.test(words) &&
      indentOf(line.text) === 0 &&
      ['dependsOn', 'priority'].includes(labelsOf(line)[0]?.field ?? '');
    const labels =
      (isNested && !isBoldField) || (open?.field === 'criteria' && SCENARIO_WORD.test(words))
        ? []
        : labelsOf(line);
    if (
      open?.field === 'criteria' &&
      labels[0] &&
      groupsCriteria(
        labels[0],
        lines.slice(index + 1, index + 3).find(({ text }) => text.trim()),
      )
    ) {
      continue;
    }

    if (labels.length > 0) open = undefined;
    else if (open?.field === 'criteria') listed.push(line);
    else if (
      open?.field === 'dependsOn' &&
      words &&
      ((isBullet && open.isList) || !body.needs || UNFINISHED.test(body.needs))
    ) {
      body.needs += `${body.needs ? ', ' : ''}${words.replace(BULLET, '')}`;
    } else if (open && open.field !== 'dependsOn' && words) {
      [body[open.field as 'priority' | 'status'], open] = [words, undefined];
    } else {
      description.push(line.text);
      if (words) open = undefined;
    }

    for (const { field, value } of labels) {
      if (field === 'criteria') inline.push(...splitCriteria(value));
      else if (field === 'dependsOn') body.needs = value;
      else if (field === 'priority' || field === 'status' || field === 'title') {
        body[field] ??= value || undefined;
      } else if (field === 'description' || field === 'story') description.push(value);
      else if (description.at(-1) !== line.text) description.push(line.text);
      const takesMore =
        field === 'criteria' ||
        (field === 'dependsOn' && (!value || UNFINISHED.test(value))) ||
        ((field === 'priority' || field === 'status') && !value);
      if (takesMore) {
        open = {
          field,
          isList: !value,
          indent: isBullet && !line.heading ? indentOf(line.text) : -1,
        };
      }
    }
  }
  // With no label, ticks and bullets such as `AC-1` are criteria all the same.
  if (inline.length + listed.length === 0) {
    listed.push(
      ...lines.filter(
        ({ text, literal }) => !literal && /^[-*+]\s+(?:\[.\]|\**AC[-\s]?\d)/.test(text),
      ),
    );
  }
  return {
    ...body,
    description: description
      .join('\n')
      .replace(/\n{3,}/g, '\n\n')
      .trim(),
    criteria: [...inline, ...criteriaIn(listed)],
  };
}
