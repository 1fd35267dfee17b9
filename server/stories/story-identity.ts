import type { Story } from '../model/definitions/story';
import { MAX_ID_LENGTH } from '../model/definitions/story-limits';

/** What a story is called in its list, by its id in the plan, where the two differ. */
type ListIds = Record<string, string>;

interface Candidate {
  story: Story;
  /** The id that its author gave it. Absent for a row that was only numbered by its position. */
  name?: string;
}

const folded = (text: string): string => text.toLowerCase().replace(/\s+/g, ' ').trim();
const titleOf = ({ story }: Candidate): string => folded(story.title);
const bodyOf = ({ story }: Candidate): string =>
  folded([story.description, ...story.criteria].join('\n'));

/** What tells that two stories are one, the surest first. An empty key matches nothing. */
const KEYS: ((candidate: Candidate) => string | undefined)[] = [
  (each) => each.name && `${each.name}\n${titleOf(each)}`,
  (each) => `${titleOf(each)}\n${bodyOf(each)}`,
  titleOf,
  ({ name }) => name,
];

/** For rows with no id, whose title was changed. */
const LOOSE_KEYS: typeof KEYS = [
  bodyOf,
  ({ story }) => folded(story.description),
  ({ story }) => folded(story.criteria.join('\n')),
];

function pairUp(keys: typeof KEYS, news: Candidate[], olds: Candidate[], ids: Map<string, string>) {
  for (const keyOf of keys) {
    const paired = new Set(ids.values());
    const free = Map.groupBy(
      olds.filter(({ story }) => !paired.has(story.id)),
      keyOf,
    );
    for (const candidate of news) {
      const key = keyOf(candidate);
      const old = key && !ids.has(candidate.story.id) ? free.get(key)?.shift() : undefined;
      if (old) ids.set(candidate.story.id, old.story.id);
    }
  }
}

/** An id that is like `wanted`, and that no story has had. It is added to `taken`. */
export function freshId(wanted: string, taken: Set<string>): string {
  const idOf = (step: number): string =>
    /^\d{1,9}$/.test(wanted)
      ? String(Number(wanted) + step)
      : `${wanted.slice(0, MAX_ID_LENGTH - 6)}-${step + 1}`;
  let id = wanted;
  for (let step = 1; taken.has(id); step++) id = idOf(step);
  taken.add(id);
  return id;
}

export function renamed(stories: Story[], ids: Map<string, string>): Story[] {
  const idOf = (id: string): string => ids.get(id) ?? id;
  return stories.map((story) => ({
    ...story,
    id: idOf(story.id),
    dependsOn: story.dependsOn.map(idOf),
  }));
}

interface Known {
  /** The list before this one, under the plan's ids. */
  source: Story[];
  listIds: ListIds;
  /** Stories of the plan that are not from that list. */
  others: Story[];
  /** Every id that the run has had. */
  used: string[];
}

/**
 * For each story of a new list, its id in the plan. A story keeps that id for good, however its
 * list is renumbered, and a new one never takes the id of another.
 */
export function identify(list: Story[], unnamed: Set<string>, known: Known): Map<string, string> {
  const listIds = new Map(Object.entries(known.listIds));
  const news = list.map((story) => ({ story, name: unnamed.has(story.id) ? undefined : story.id }));
  const olds = known.source.map((story) => ({ story, name: listIds.get(story.id) ?? story.id }));
  const ids = new Map<string, string>();
  pairUp(KEYS, news, olds, ids);
  pairUp(
    [titleOf],
    news,
    known.others.map((story) => ({ story })),
    ids,
  );
  pairUp(
    LOOSE_KEYS,
    news.filter(({ name }) => !name),
    olds,
    ids,
  );

  const taken = new Set([...known.source, ...known.others].map(({ id }) => id));
  const unpaired = news.filter(({ story }) => !ids.has(story.id));
  for (const { name } of unpaired) if (name && !taken.has(name)) ids.set(name, name);
  for (const id of [...known.used, ...ids.values()]) taken.add(id);
  for (const { story } of unpaired) {
    if (!ids.has(story.id)) ids.set(story.id, freshId(story.id, taken));
  }
  return ids;
}
