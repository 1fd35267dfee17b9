import type { Line } from '../../text/markdown';
import { lineOf } from '../location';
import { type Draft, titleFrom } from './draft';
import { idKey } from './references';
import { readBody } from './story-body';
import { OUT_OF_SCOPE, type StoryName, readStoryName, withoutEmphasis } from './story-names';
import { BULLET } from './vocabulary';

export interface Section {
  format: StoryName['format'];
  draft: Draft;
  line: number;
  level: number;
  /** The heading that it stands under. */
  parent?: Line;
}

/** A line that is no heading, but starts with a story's id, as in a text file. */
const PLAIN = 7;

function findSections(name: string, lines: Line[]): Section[] {
  const starts: { story: StoryName; line: Line; level: number; parent?: Line; body: Line[] }[] = [];
  let above: Line[] = [];
  let open: (typeof starts)[number] | undefined;
  for (const line of lines) {
    const level = line.heading?.level ?? PLAIN;
    const mayStart =
      line.heading ||
      (!line.literal &&
        /^[^\s|>]/.test(line.text) &&
        !BULLET.test(line.text) &&
        (open?.level ?? PLAIN) === PLAIN);
    if (line.heading) above = above.filter(({ heading }) => (heading?.level ?? 0) < level);
    const found =
      mayStart &&
      !above.some(({ heading }) => OUT_OF_SCOPE.test(heading?.title ?? '') && heading?.level !== 1)
        ? readStoryName(line.heading?.title ?? line.text)
        : undefined;
    // `#### AC-1` under a story is a part of it.
    const story =
      open && found?.format !== open.story.format && level > open.level ? undefined : found;
    if (story) starts.push((open = { story, line, level, parent: above.at(-1), body: [] }));
    else if (
      line.heading &&
      open &&
      level <= open.level &&
      !/^\W*(?:acceptance|验收)/i.test(line.heading.title)
    ) {
      open = undefined;
    } else open?.body.push(line);
    if (line.heading) above.push(line);
  }
  return starts.map(({ story, line, level, parent, body }) => {
    const fields = readBody(body);
    const title =
      story.title ||
      fields.title ||
      titleFrom(
        withoutEmphasis(fields.description.split('\n\n', 1)[0] ?? '').replaceAll('\n', ' '),
      );
    const source =
      line.heading?.title ??
      [line, ...body]
        .map(({ text }) => text)
        .join('\n')
        .trim();
    const draft = {
      ...fields,
      id: story.id,
      title,
      priority: fields.priority ?? story.priority,
      status: fields.status ?? story.status,
      source,
      place: lineOf(name, line.number),
    };
    return { format: story.format, draft, line: line.number, level, parent };
  });
}

const hasCriteria = ({ draft }: Section): boolean => draft.criteria.length > 0;

/**
 * Requirements, decisions and risks are numbered too, so a doubtful name must come with the body of
 * a story.
 */
function isStoryList(sections: Section[]): boolean {
  const [{ format, parent }] = sections as [Section];
  if (format === 'other') {
    return (
      sections.some(hasCriteria) &&
      (/stories|backlog|故事/i.test(parent?.heading?.title ?? '') ||
        sections.some(({ draft }) => /^\W*(?:as an?\b|作为)/i.test(draft.description)))
    );
  }
  return (
    sections.some(hasCriteria) ||
    (format !== 'kiro' &&
      sections.some(
        ({ level, draft }) =>
          level < PLAIN && (format === 'md-stories' || draft.description !== ''),
      ))
  );
}

/**
 * An overview, a progress note or a closing report names stories again, elsewhere and with no
 * criteria.
 */
function withoutMentions(sections: Section[]): Section[] {
  const full = sections.some(hasCriteria)
    ? sections.filter(hasCriteria)
    : sections.filter(({ level }) => level < PLAIN);
  const levels = new Set(full.map(({ level }) => level));
  const chosen = new Map(full.toReversed().map((section) => [idKey(section.draft.id), section]));
  return sections.filter((section) => {
    const first = chosen.get(idKey(section.draft.id));
    if (hasCriteria(section) || first === section) return true;
    if (section.level === PLAIN || !levels.has(section.level)) return false;
    return (
      !first ||
      first.parent === section.parent ||
      (!hasCriteria(first) && first.draft.title !== section.draft.title)
    );
  });
}

/**
 * The stories that have a heading each. Where a document numbers several kinds of thing, the kind
 * most like a story wins.
 */
export function readHeadings(name: string, lines: Line[]): Section[] {
  const sections = findSections(name, lines);
  const kinds = (['md-stories', 'bmad', 'speckit-spec', 'kiro', 'other'] as const)
    .map((format) => sections.filter((section) => section.format === format))
    .filter((kind) => kind.length > 0 && isStoryList(kind));
  return withoutMentions(kinds.find((kind) => kind.some(hasCriteria)) ?? kinds[0] ?? []);
}
