import type { Story } from '../model/definitions/story';
import type { PlanConflict, PlanEdit } from '../model/run/node-state';
import { sameValue } from './merge-story';
import { byId, sameWording, withoutLooseEnds } from './plan-change';
import { freshId, renamed } from './story-identity';
import { changeParts, findHolders } from './story-origins';

const FIELDS = [
  'title',
  'description',
  'priority',
  'criteria',
  'dependsOn',
  'page',
  'preserves',
  'bug',
  'size',
  'files',
  'citations',
] as const;
type Field = (typeof FIELDS)[number];

const sameStory = (a: Story | undefined, b: Story | undefined): boolean =>
  FIELDS.every((field) => sameValue(a?.[field], b?.[field]));

const pick = (story: Story, fields: Field[]): Partial<Story> =>
  Object.fromEntries(fields.map((field) => [field, story[field]]));

export function recordEdits(earlier: PlanEdit[], from: Story[], to: Story[]): PlanEdit[] {
  const old = byId(from);
  const next = byId(to);
  const edits = new Map(earlier.map((edit) => [edit.id, edit]));
  for (const id of new Set([...old.keys(), ...next.keys()])) {
    if (!sameStory(old.get(id), next.get(id))) {
      edits.set(id, {
        id,
        before: edits.has(id) ? edits.get(id)?.before : old.get(id),
        after: next.get(id),
      });
    }
  }
  return [...edits.values()].filter(({ before, after }) => !sameStory(before, after));
}

/** The plan as it was before people edited it. */
export function withoutEdits(plan: Story[], edits: PlanEdit[]): Story[] {
  const edited = new Set(edits.map(({ id }) => id));
  return [
    ...plan.filter(({ id }) => !edited.has(id)),
    ...edits.flatMap(({ before }) => before ?? []),
  ];
}

/** The edits that the plan still shows. One that was overruled is over, and never comes back. */
export function standingEdits(edits: PlanEdit[], plan: Story[]): PlanEdit[] {
  const planned = byId(plan);
  return edits.flatMap(({ id, before, after }): PlanEdit[] => {
    const now = planned.get(id);
    if (!after) return now ? [] : [{ id, before }];
    if (!now) return [];
    if (!before) return [{ id, after: now }];
    const standing = FIELDS.filter((field) => sameValue(after[field], now[field]));
    const rest = { ...now, ...pick(before, standing) };
    return sameStory(rest, now) ? [] : [{ id, before: rest, after: now }];
  });
}

function isOverruled(before: Story | undefined, after: Story, now: Story): boolean {
  const isLost = (field: 'title' | 'description' | 'priority'): boolean =>
    after[field] !== before?.[field] && !now[field].includes(after[field]);
  return (
    (['title', 'description', 'priority'] as const).some(isLost) ||
    after.criteria.some((each) => !before?.criteria.includes(each) && !now.criteria.includes(each))
  );
}

/** What a plan that was made afresh has undone of people's edits. */
export function overruledEdits(edits: PlanEdit[], plan: Story[]): PlanConflict[] {
  const planned = byId(plan);
  return edits.flatMap(({ id, before, after }): PlanConflict[] => {
    const now = planned.get(id);
    if (!after) return now ? [{ kind: 'returned', id }] : [];
    if (!now) return [{ kind: 'dropped', id, lost: after }];
    return isOverruled(before, after, now) ? [{ kind: 'overruled', id, lost: after }] : [];
  });
}

const names = (text: string, id: string): boolean =>
  text.split(/[^\w.-]+/).some((word) => word.replace(/\.+$/, '') === id);

const sharesWords = (a: Story, b: Story): boolean =>
  a.title === b.title ||
  (a.description !== '' && a.description === b.description) ||
  a.criteria.some((criterion) => b.criteria.includes(criterion));

/** A new story that has nothing but its id in common with a hand-made one gets another id. */
function apartFrom(handMade: Story[], proposed: Story[]): Story[] {
  const offered = byId(proposed);
  const taken = new Set([...offered.keys(), ...handMade.map(({ id }) => id)]);
  const clashing = handMade.filter((story) => !sharesWords(story, offered.get(story.id) ?? story));
  return renamed(proposed, new Map(clashing.map(({ id }) => [id, freshId(id, taken)])));
}

interface Asked {
  /** What people have said of the plan. */
  feedback?: string;
  /** Whether all that a story cites is gone from the document. */
  isUnfounded?(story: Story): boolean;
}

/**
 * Puts a person's edits into a plan that the splitter made afresh. Where the new plan only repeats
 * what they changed, theirs wins. Where it says something new, where `feedback` names the story, or
 * where the document no longer asks for it, the change was wanted and stands.
 */
export function keepEdits(
  fresh: Story[],
  edits: PlanEdit[],
  { feedback = '', isUnfounded }: Asked = {},
): Story[] {
  const unasked = edits.filter(({ id }) => !names(feedback, id));
  const handMade = unasked.flatMap(({ before, after }) =>
    after && !before && !isUnfounded?.(after) ? [after] : [],
  );
  const stories = byId(apartFrom(handMade, fresh));
  const holders = findHolders(
    edits.flatMap(({ before }) => before ?? []),
    edits.flatMap(({ after }) => after ?? []),
  );
  const ofDropped = new Set(
    edits.flatMap(({ id, after }) => (after && !stories.has(id) ? (holders.get(id) ?? []) : [])),
  );

  for (const { id, before, after } of edits) {
    const story = stories.get(id);
    if (!story || !before || !after) continue;
    const repeated = FIELDS.filter((field) => sameValue(story[field], before[field]));
    stories.set(id, { ...story, ...pick(after, repeated) });
  }
  for (const story of handMade) {
    if (!stories.has(story.id) && !ofDropped.has(story.id)) stories.set(story.id, story);
  }
  for (const { id, before, after } of unasked) {
    const story = stories.get(id);
    if (!story || !before || after) continue;
    const mergedInto = (holders.get(id) ?? []).flatMap((each) => stories.get(each) ?? []);
    for (const holder of changeParts(before, story, mergedInto)) stories.set(holder.id, holder);
    if (mergedInto.length > 0 || sameWording(before, story)) stories.delete(id);
  }
  const edited = new Set(edits.map(({ id }) => id));
  return withoutLooseEnds(
    [...stories.values()],
    ({ id }, dependency) => edited.has(id) || edited.has(dependency),
  );
}
