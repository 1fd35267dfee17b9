import type { Story } from '../model/definitions/story';
import { mergeSets, mergeStory, replacements } from './merge-story';
import { byId } from './plan-change';

/** The source story that each of these words belongs to, where only one has them. */
function ownersOf(source: Story[], wordsOf: (story: Story) => string[]): Map<string, Story> {
  const uses = source.flatMap((story) =>
    [...new Set(wordsOf(story))].map((words) => ({ words, story })),
  );
  return new Map(
    [...Map.groupBy(uses, ({ words }) => words)].flatMap(([words, [only, another]]) =>
      only && !another ? [[words, only.story] as const] : [],
    ),
  );
}

/**
 * For each story of a source, the stories of the plan that hold its work: itself first, then the
 * parts that were split off it, or the story that it was merged into. A split and a merge both
 * carry criteria and citations along, so those tell.
 */
export function findHolders(source: Story[], plan: Story[]): Map<string, string[]> {
  const planned = byId(plan);
  const original = byId(source);
  const holders = new Map(source.map(({ id }) => [id, planned.has(id) ? [id] : []]));
  const byCriterion = ownersOf(source, ({ criteria }) => criteria);
  const byCitation = ownersOf(source, ({ citations = [] }) => citations);
  for (const { id, criteria, citations = [] } of plan) {
    const moved = criteria.flatMap((criterion) => {
      const owner = byCriterion.get(criterion);
      return owner && !planned.get(owner.id)?.criteria.includes(criterion) ? [owner] : [];
    });
    const cited = citations
      .flatMap((citation) => byCitation.get(citation) ?? [])
      .filter((owner) => !planned.has(owner.id) || !original.has(id));
    for (const owner of new Set([...moved, ...cited])) {
      if (owner.id !== id) holders.get(owner.id)?.push(id);
    }
  }
  return holders;
}

const swap = (text: string, old: string, next: string): string =>
  old && text.includes(old) ? text.replace(old, () => next) : text;

/** The title that merging two stories gives them. */
export const TITLE_JOIN = ' + ';

/** Rewords what `holder` has of `old`, and adds nothing. */
function reword(holder: Story, old: Story, next: Story): Story {
  const criteria = replacements(old.criteria, next.criteria);
  return {
    ...holder,
    title: holder.title
      .split(TITLE_JOIN)
      .map((part) => (part === old.title ? next.title : part))
      .join(TITLE_JOIN),
    description: swap(holder.description, old.description, next.description),
    criteria: holder.criteria.flatMap((criterion) =>
      criteria.has(criterion) ? (criteria.get(criterion) ?? []) : criterion,
    ),
    citations: mergeSets(old.citations ?? [], holder.citations ?? [], next.citations ?? []),
  };
}

/**
 * Makes the source's change from `old` to `next` in a story that was split or merged. Words are
 * changed where they now stand, and what is new goes to the first holder.
 */
export function changeParts(old: Story, next: Story, holders: Story[]): Story[] {
  const reworded = holders.map((holder) => reword(holder, old, next));
  const [first, ...others] = reworded;
  if (!first) return [];
  const held = new Set(reworded.flatMap(({ criteria }) => criteria));
  const added = next.criteria.filter((each) => !held.has(each) && !old.criteria.includes(each));
  const isUntold =
    next.description !== old.description &&
    !reworded.some(({ description }) => description.includes(next.description));
  const { priority, dependsOn } = mergeStory(old, first, next).value;
  return [
    {
      ...first,
      priority,
      dependsOn,
      description: isUntold
        ? `${first.description}\n\n${next.description}`.trim()
        : first.description,
      criteria: [...first.criteria, ...added],
    },
    ...others,
  ];
}

/** Takes a story that its source dropped out of one that it was merged with. */
export function withoutPart(holder: Story, gone: Story, others: Story[]): Story {
  const isOwn = (words: string, field: 'criteria' | 'citations'): boolean =>
    gone[field]?.includes(words) === true && !others.some((each) => each[field]?.includes(words));
  const isShared = others.some(({ description }) => description.includes(gone.description));
  const titles = holder.title.split(TITLE_JOIN).filter((part) => part !== gone.title);
  return {
    ...holder,
    title: titles.join(TITLE_JOIN) || others.map(({ title }) => title).join(TITLE_JOIN),
    description: swap(holder.description, isShared ? '' : gone.description, '').trim(),
    criteria: holder.criteria.filter((words) => !isOwn(words, 'criteria')),
    citations: holder.citations?.filter((words) => !isOwn(words, 'citations')),
  };
}
