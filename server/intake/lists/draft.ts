import type { Message } from '../../text/message';

/** A story as its list words it, before its priority, status and dependencies are made sense of. */
export interface Draft {
  id: string;
  /** The list gave it no id, so `id` is its position, which a revision may change. */
  isUnnamed?: boolean;
  title: string;
  description: string;
  criteria: string[];
  priority?: string;
  status?: string;
  /** The story that stands in its place, if it was withdrawn as a duplicate. */
  duplicateOf?: string;
  /** Ids, each of which must be in the list. */
  dependsOn?: string[];
  /** Free text, which may name stories among other things. */
  needs?: string;
  /** The words of the document that stand for it. */
  source?: string;
  place: Message;
}

export interface DraftList {
  format: string;
  title?: string;
  /** What the list says of the project as a whole. */
  summary?: string;
  drafts: Draft[];
  declaresDependencies: boolean;
  notices: Message[];
}

export const hasDependencyField = ({ dependsOn, needs }: Draft): boolean =>
  dependsOn !== undefined || needs !== undefined;

/** What a story of a list that came as data is headed with, and cites. */
export const headingOf = ({ id, isUnnamed, title }: Draft): string =>
  isUnnamed ? title : `${id}: ${title}`;

const TITLE_LENGTH = 200;

/** For a story that has no title of its own. */
export function titleFrom(text: string): string {
  const characters = [...(text.trim().split('\n', 1)[0] ?? '').slice(0, 2 * TITLE_LENGTH + 2)];
  return characters.length > TITLE_LENGTH
    ? `${characters.slice(0, TITLE_LENGTH).join('').trimEnd()}…`
    : characters.join('').trim();
}

/** Numbers the stories that have no id by their position, around the ids that are taken. */
export function withIds(drafts: Draft[]): Draft[] {
  const taken = new Set(drafts.map(({ id }) => id));
  return drafts.map((draft, index) => {
    let { id } = draft;
    if (id) return draft;
    for (id = String(index + 1); taken.has(id);) id += 'a';
    taken.add(id);
    return { ...draft, id, isUnnamed: true };
  });
}
