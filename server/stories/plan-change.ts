import { sortGraph } from '../model/definitions/graph';
import type { Story } from '../model/definitions/story';
import { MAX_ID_LENGTH } from '../model/definitions/story-limits';

export interface PlannedStory {
  story: Story;
  landed: boolean;
}

const wording = ({ title, description, criteria }: Story): string =>
  JSON.stringify([title.trim(), description.trim(), criteria]);

export const sameWording = (a: Story, b: Story): boolean => wording(a) === wording(b);

/** Priority and citations aside: a change in those redoes nothing. */
const sameWork = (a: Story, b: Story): boolean =>
  sameWording(a, b) &&
  a.dependsOn.join('\n') === b.dependsOn.join('\n') &&
  (['page', 'preserves', 'done'] as const).every((flag) => !a[flag] === !b[flag]);

export const byId = (stories: Story[]): Map<string, Story> =>
  new Map(stories.map((story) => [story.id, story]));

/** Dependencies on stories that have gone, go with them. */
export function withoutLooseEnds(
  stories: Story[],
  only: (story: Story, dependency: string) => boolean = () => true,
): Story[] {
  const ids = byId(stories);
  return stories.map((story) => ({
    ...story,
    dependsOn: story.dependsOn.filter((id) => ids.has(id) || !only(story, id)),
  }));
}

function followUp(
  { done: _, ...changed }: Story,
  known: PlannedStory[],
  taken: Set<string>,
): Story | undefined {
  const lead = `${changed.id} has landed, and has since been changed. Change what it built so that it meets this:`;
  const story = {
    ...changed,
    description: `${lead}\n\n${changed.description}`,
    dependsOn: [...new Set([changed.id, ...changed.dependsOn])],
    follows: changed.id,
  };
  const last = known.findLast((each) => each.story.follows === changed.id);
  if (last && sameWording(last.story, story)) {
    return last.landed ? undefined : { ...last.story, citations: story.citations };
  }
  if (last && !last.landed) return { ...story, id: last.story.id };
  const idOf = (number: number): string => `${changed.id.slice(0, MAX_ID_LENGTH - 8)}-r${number}`;
  let number = 2;
  while (taken.has(idOf(number))) number++;
  return { ...story, id: idOf(number) };
}

/** Landed work stays in a plan as it was built, and a change to it becomes a follow-up story. */
export function keepLanded(proposed: Story[], inForce: PlannedStory[]): Story[] {
  const landed = byId(inForce.filter((each) => each.landed).map(({ story }) => story));
  const known = [
    ...inForce,
    ...proposed
      .filter(({ id, follows }) => follows && !landed.has(id))
      .map((story) => ({ story, landed: false })),
  ];
  const taken = new Set([...inForce.map(({ story }) => story.id), ...proposed.map(({ id }) => id)]);
  const followUps = new Map<string, Story>();
  const kept = proposed.map((story) => {
    const built = landed.get(story.id);
    if (!built) return story;
    const next =
      sameWording(story, built) || story.done ? undefined : followUp(story, known, taken);
    if (next) followUps.set(next.id, next);
    return { ...built, citations: story.citations ?? built.citations };
  });
  const ids = byId(kept);
  const stories = [
    ...[...landed.values()].filter(({ id }) => !ids.has(id)),
    ...kept.filter(({ id }) => !followUps.has(id)),
    ...followUps.values(),
  ];
  return withoutLooseEnds(stories, ({ id }) => landed.has(id));
}

export interface PlanChange {
  added: string[];
  changed: string[];
  dropped: string[];
  /** Unchanged, but built on a story that changes. */
  affected: string[];
  untouched: string[];
}

/** What putting `proposed` in force would do. */
export function comparePlans(inForce: PlannedStory[], proposed: Story[]): PlanChange {
  const before = new Map(inForce.map((each) => [each.story.id, each]));
  const after = byId(proposed);
  const change: PlanChange = {
    added: [],
    changed: [],
    dropped: [...before.keys()].filter((id) => !after.has(id)),
    affected: [],
    untouched: [],
  };
  const redone = new Set<string>();
  const graph = sortGraph(proposed);
  for (const story of graph.kind === 'sorted' ? graph.nodes : proposed) {
    const old = before.get(story.id);
    const kind = changeOf(old, story, redone);
    change[kind].push(story.id);
    if (kind !== 'untouched') redone.add(story.id);
  }
  return change;
}

function changeOf(old: PlannedStory | undefined, story: Story, redone: Set<string>) {
  if (!old) return 'added';
  if (old.landed) return 'untouched';
  if (!sameWork(old.story, story)) return 'changed';
  return story.dependsOn.some((id) => redone.has(id)) ? 'affected' : 'untouched';
}
