import { sortGraph } from '../model/definitions/graph';
import type { Story } from '../model/definitions/story';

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
  JSON.stringify([a.size, a.files]) === JSON.stringify([b.size, b.files]) &&
  (['page', 'preserves', 'bug', 'done'] as const).every((flag) => !a[flag] === !b[flag]);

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
