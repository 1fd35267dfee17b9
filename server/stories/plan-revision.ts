import { sortGraph } from '../model/definitions/graph';
import type { Story } from '../model/definitions/story';
import type { PlanConflict } from '../model/run/node-state';
import { isFollowUp, latestVersion, worded } from './follow-ups';
import { mergeStory } from './merge-story';
import { byId, sameWording } from './plan-change';
import { changeParts, findHolders, withoutPart } from './story-origins';

export interface Revision {
  /** The list that the plan was made from, and the one that replaces it, under the plan's ids. */
  before: Story[];
  after: Story[];
  plan: Story[];
  landed: Set<string>;
  /** Whether all that a story cites is gone from the new document. */
  isUnfounded(story: Story): boolean;
}

/** The plan while it is being merged. */
interface Merge {
  stories: Map<string, Story>;
  conflicts: PlanConflict[];
}

function drop({ stories, conflicts }: Merge, story: Story, original?: Story): void {
  stories.delete(story.id);
  if (!original || !sameWording(story, original)) {
    conflicts.push({ kind: 'dropped', id: story.id, lost: story });
  }
}

/** `partsOf` gives the stories of the old list that a holder has, and that the new one keeps. */
function mergeDropped(
  merge: Merge,
  old: Story,
  holders: Story[],
  partsOf: (id: string) => Story[],
) {
  for (const holder of holders) {
    const others = partsOf(holder.id);
    if (others.length === 0) drop(merge, holder, old);
    else {
      merge.stories.set(holder.id, withoutPart(holder, old, others));
      merge.conflicts.push({ kind: 'reshaped', id: old.id, other: holder.id });
    }
  }
}

function mergeRemoved({ stories, conflicts }: Merge, old: Story, next: Story): void {
  if (sameWording(old, next)) return;
  if (old.title === next.title) conflicts.push({ kind: 'removed', id: old.id, lost: next });
  else {
    stories.set(next.id, next);
    conflicts.push({ kind: 'returned', id: old.id });
  }
}

function mergeWhole({ stories, conflicts }: Merge, old: Story, mine: Story, next: Story): void {
  const { value, clashes } = mergeStory(old, mine, next);
  stories.set(value.id, value);
  if (clashes) conflicts.push({ kind: 'overruled', id: value.id, lost: mine });
}

function mergeReshaped({ stories, conflicts }: Merge, old: Story, next: Story, holders: Story[]) {
  for (const story of changeParts(old, next, holders)) stories.set(story.id, story);
  if (!sameWording(old, next)) {
    conflicts.push({ kind: 'reshaped', id: old.id, other: holders.map(({ id }) => id).join(', ') });
  }
}

/** Each dependency that closes a cycle goes, a person's own before one that the list asks for. */
function withoutCycles(plan: Story[], listed: Map<string, Story>, conflicts: PlanConflict[]) {
  let stories = plan;
  for (let graph = sortGraph(stories); graph.kind === 'cycle'; graph = sortGraph(stories)) {
    const { ids } = graph;
    const edges = ids.slice(1).map((other, index) => ({ id: ids[index] ?? '', other }));
    const edge =
      edges.find(({ id, other }) => !listed.get(id)?.dependsOn.includes(other)) ?? edges[0];
    if (!edge) break;
    conflicts.push({ kind: 'cycle', ...edge });
    stories = stories.map((story) =>
      story.id === edge.id
        ? { ...story, dependsOn: story.dependsOn.filter((id) => id !== edge.other) }
        : story,
    );
  }
  return stories;
}

/** What the merge asks of a story that has follow-ups is asked of the last of them. */
function withFollowUps(merged: Map<string, Story>, { plan, landed }: Revision): Story[] {
  const planned = byId(plan);
  const followUps = plan.filter(isFollowUp);
  const roots = new Set(followUps.map(({ follows }) => follows));
  const stories = [...merged.values()].map((story) => {
    const built = roots.has(story.id) && planned.get(story.id);
    return built ? worded(story, built) : story;
  });
  const changes = followUps.flatMap((followUp) => {
    const wanted = merged.get(followUp.follows ?? '');
    if (!wanted) return [];
    if (latestVersion(followUps, followUp) !== followUp) return [followUp];
    const previous = latestVersion(
      followUps.filter((each) => each !== followUp),
      planned.get(wanted.id) ?? wanted,
    );
    const isNeedless = !landed.has(followUp.id) && sameWording(wanted, worded(wanted, previous));
    return isNeedless ? [] : [{ ...worded(followUp, wanted), citations: wanted.citations }];
  });
  return [...stories, ...changes];
}

/**
 * A three-way merge of the old list, the plan as people have edited it, and the new list. What only
 * one side changed is kept. Where both changed the same thing the new list stands, and that is
 * reported.
 */
export function mergeRevision(revision: Revision): { stories: Story[]; conflicts: PlanConflict[] } {
  const { before, after, plan, landed, isUnfounded } = revision;
  const followUps = plan.filter(isFollowUp);
  const wanted = plan
    .filter((story) => !isFollowUp(story))
    .map((story) => {
      const latest = latestVersion(followUps, story);
      return latest === story ? story : worded(story, latest);
    });
  const merge: Merge = { stories: byId(wanted), conflicts: [] };
  const listed = byId(after);
  const holderIds = findHolders(before, wanted);
  const holdersOf = (id: string): Story[] =>
    [...new Set([id, ...(holderIds.get(id) ?? [])])].flatMap(
      (each) => merge.stories.get(each) ?? [],
    );
  const held = Map.groupBy(
    before.flatMap((old) => (holderIds.get(old.id) ?? []).map((holder) => ({ holder, old }))),
    ({ holder }) => holder,
  );
  const keptPartsOf = (id: string): Story[] =>
    (held.get(id) ?? []).map(({ old }) => old).filter((old) => listed.has(old.id));

  for (const old of before) {
    const next = listed.get(old.id);
    const holders = holdersOf(old.id);
    const [first, second] = holders;
    if (!next) mergeDropped(merge, old, holders, keptPartsOf);
    else if (!first) mergeRemoved(merge, old, next);
    else if (first.id === old.id && !second && held.get(first.id)?.length === 1) {
      mergeWhole(merge, old, first, next);
    } else mergeReshaped(merge, old, next, holders);
  }
  for (const story of wanted) {
    if (!held.has(story.id) && !listed.has(story.id) && isUnfounded(story)) drop(merge, story);
  }
  for (const next of after.filter(({ id }) => !holderIds.has(id))) {
    // A person may have written the same story before the list had it.
    const mine = merge.stories.get(next.id);
    const blank = { ...next, description: '', criteria: [], dependsOn: [], citations: [] };
    if (mine) mergeWhole(merge, blank, mine, next);
    else merge.stories.set(next.id, next);
  }

  const inListOrder = [...after.flatMap(({ id }) => holdersOf(id)), ...merge.stories.values()];
  const merged = withFollowUps(byId(inListOrder), revision);
  const ids = new Set(merged.map(({ id }) => id));
  const connected = merged.map((story) => {
    const needed = story.dependsOn.flatMap((id) =>
      ids.has(id) ? [id] : holdersOf(id).map((holder) => holder.id),
    );
    return { ...story, dependsOn: [...new Set(needed)].filter((id) => id !== story.id) };
  });
  const stories = withoutCycles(connected, listed, merge.conflicts);
  // Landed work stays whatever the merge says, so all that such a story loses is its follow-up.
  const conflicts = merge.conflicts.flatMap((conflict) => {
    if (conflict.kind !== 'dropped' || !conflict.lost) return [conflict];
    const lost = latestVersion(followUps, conflict.lost);
    return landed.has(lost.id) ? [] : [{ ...conflict, id: lost.id, lost }];
  });
  return { stories, conflicts };
}
