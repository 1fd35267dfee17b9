import type { Story } from '../model/definitions/story';
import type { PlanEdit } from '../model/run/node-state';
import { byId, withoutLooseEnds } from './plan-change';

const FIELDS = [
  'title',
  'description',
  'priority',
  'criteria',
  'dependsOn',
  'page',
  'preserves',
  'citations',
] as const;

const same = (a: unknown, b: unknown): boolean =>
  JSON.stringify(a || undefined) === JSON.stringify(b || undefined);
const sameStory = (a: Story | undefined, b: Story | undefined): boolean =>
  FIELDS.every((field) => same(a?.[field], b?.[field]));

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

const names = (text: string, id: string): boolean =>
  text.split(/[^\w.-]+/).some((word) => word.replace(/\.+$/, '') === id);

/**
 * Puts a person's edits into a plan that was made afresh. Where the new plan only repeats what they
 * changed, theirs wins.
 * Where it says something new, or `feedback` names the story, the change was asked for and stands.
 */
export function keepEdits(proposed: Story[], edits: PlanEdit[], feedback = ''): Story[] {
  const kept = new Map(
    edits.filter(({ id }) => !names(feedback, id)).map((edit) => [edit.id, edit]),
  );
  const ids = byId(proposed);
  const edited = new Map(edits.map((edit) => [edit.id, edit]));
  const merged = proposed.flatMap((story) => {
    const { before, after } = edited.get(story.id) ?? {};
    if (!before) return [story];
    if (!after) return kept.has(story.id) && story.title === before.title ? [] : [story];
    return [
      {
        ...story,
        ...Object.fromEntries(
          FIELDS.filter((field) => same(story[field], before[field])).map((field) => [
            field,
            after[field],
          ]),
        ),
      },
    ];
  });
  const added = [...kept.values()].flatMap(({ id, before, after }) =>
    after && !before && !ids.has(id) ? [after] : [],
  );
  return withoutLooseEnds(
    [...merged, ...added],
    ({ id }, dependency) => edited.has(id) || edited.has(dependency),
  );
}
