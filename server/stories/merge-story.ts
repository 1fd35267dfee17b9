import type { Story } from '../model/definitions/story';

/** A field that is absent, false or empty says the same. */
export const sameValue = (a: unknown, b: unknown): boolean =>
  JSON.stringify(a || undefined) === JSON.stringify(b || undefined);

const without = (values: string[], others: string[]): string[] =>
  values.filter((value) => !others.includes(value));

/** `mine`, with what `theirs` added to `base` and took from it. */
export function mergeSets(base: string[], mine: string[], theirs: string[]): string[] {
  if (sameValue(base, mine)) return theirs;
  return [...new Set([...without(mine, without(base, theirs)), ...without(theirs, base)])];
}

/** For each criterion that went, the one that came in its place, if any. */
export function replacements(before: string[], after: string[]): Map<string, string | undefined> {
  const added = without(after, before);
  return new Map(without(before, after).map((criterion, index) => [criterion, added[index]]));
}

export interface Merged<T> {
  value: T;
  /** Both sides changed the same thing, and `mine` gave way. */
  clashes: boolean;
}

function mergeCriteria(base: string[], mine: string[], theirs: string[]): Merged<string[]> {
  if (sameValue(base, mine) || sameValue(mine, theirs)) return { value: theirs, clashes: false };
  const byThem = replacements(base, theirs);
  // A criterion that both reworded would otherwise stand twice, and contradict itself.
  const contested = [...replacements(base, mine)].flatMap(([old, reworded]) =>
    reworded !== undefined && byThem.has(old) && !theirs.includes(reworded) ? [reworded] : [],
  );
  const kept = without(mine, contested).flatMap((criterion) =>
    byThem.has(criterion) ? (byThem.get(criterion) ?? []) : criterion,
  );
  return {
    value: [...new Set([...kept, ...without(theirs, base)])],
    clashes: contested.length > 0,
  };
}

function mergeValue<T>(base: T, mine: T, theirs: T): Merged<T> {
  if (sameValue(base, theirs)) return { value: mine, clashes: false };
  return { value: theirs, clashes: !sameValue(base, mine) && !sameValue(mine, theirs) };
}

/** Words that were only added around the old text stay around the new one. */
function mergeText(base: string, mine: string, theirs: string): Merged<string> {
  const merged = mergeValue(base, mine, theirs);
  if (!merged.clashes || theirs.includes(mine)) return { ...merged, clashes: false };
  if (base === '') return { value: `${theirs}\n\n${mine}`, clashes: false };
  return mine.includes(base) ? { value: mine.replace(base, () => theirs), clashes: false } : merged;
}

/** A three-way merge of one story, field by field. Where both changed a thing, `theirs` stands. */
export function mergeStory(base: Story, mine: Story, theirs: Story): Merged<Story> {
  const title = mergeValue(base.title, mine.title, theirs.title);
  const description = mergeText(base.description, mine.description, theirs.description);
  const criteria = mergeCriteria(base.criteria, mine.criteria, theirs.criteria);
  const priority = mergeValue(base.priority, mine.priority, theirs.priority);
  const field = <Name extends keyof Story>(name: Name): Story[Name] =>
    mergeValue(base[name], mine[name], theirs[name]).value;
  return {
    value: {
      ...mine,
      title: title.value,
      description: description.value,
      criteria: criteria.value,
      priority: priority.value,
      dependsOn: mergeSets(base.dependsOn, mine.dependsOn, theirs.dependsOn),
      citations: mergeSets(base.citations ?? [], mine.citations ?? [], theirs.citations ?? []),
      page: field('page'),
      preserves: field('preserves'),
      bug: field('bug'),
      size: field('size'),
      files: field('files'),
      done: field('done'),
    },
    clashes: [title, description, criteria, priority].some(({ clashes }) => clashes),
  };
}
