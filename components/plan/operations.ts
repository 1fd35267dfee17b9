import type { Story } from '@/server/model/definitions/story';
import { mergeStory } from '@/server/stories/merge-story';
import { withoutLooseEnds } from '@/server/stories/plan-change';
import { TITLE_JOIN } from '@/server/stories/story-origins';

const unique = (values: string[]): string[] => [...new Set(values)];

/** The next id in the series that the plan uses, past every id that the run has known. */
export function nextId(ids: string[]): string {
  const [, prefix = 'US-', digits = '000'] =
    ids.map((id) => /^(\D*|.*\.)(\d+)$/.exec(id)).findLast(Boolean) ?? [];
  const highest = Math.max(
    0,
    ...ids.map((id) => (id.startsWith(prefix) ? Number.parseInt(id.slice(prefix.length)) || 0 : 0)),
  );
  return prefix + String(highest + 1).padStart(digits.length, '0');
}

export const blankStory = (id: string, words = '', citation = words): Story => ({
  id,
  title: '',
  description: words,
  priority: 'P1',
  criteria: [],
  dependsOn: [],
  citations: citation ? [citation] : [],
});

/** Replaces the story with that id, or adds it. */
export const putStory = (stories: Story[], story: Story): Story[] =>
  stories.some(({ id }) => id === story.id)
    ? stories.map((each) => (each.id === story.id ? story : each))
    : [...stories, story];

/**
 * Saves what was typed in a dialog that showed `opened`, into a plan that others may have changed
 * since. `rival` is their version, where they changed the same thing.
 */
export function saveTyped(
  stories: Story[],
  opened: Story,
  typed: Story,
): { stories: Story[]; rival?: Story } {
  const current = stories.find(({ id }) => id === opened.id);
  const merged = current ? mergeStory(opened, current, typed) : { value: typed, clashes: false };
  return {
    stories: withoutLooseEnds(putStory(stories, merged.value)),
    rival: merged.clashes ? current : undefined,
  };
}

/** Puts back the version of a story that gave way in a conflict. */
export const putBack = (stories: Story[], lost: Story): Story[] =>
  withoutLooseEnds(putStory(stories, lost));

/** What waited for the story now waits for what it waited for. */
export const removeStory = (stories: Story[], gone: Story): Story[] =>
  stories
    .filter(({ id }) => id !== gone.id)
    .map((story) => ({
      ...story,
      dependsOn: unique(story.dependsOn.flatMap((id) => (id === gone.id ? gone.dependsOn : [id]))),
    }));

/**
 * The second part takes the criteria at `moved`. It follows the first, and whatever needed the
 * whole needs both.
 */
export function splitStory(
  stories: Story[],
  whole: Story,
  part: { id: string; title: string; moved: number[] },
): Story[] {
  const criteria = (moved: boolean): string[] =>
    whole.criteria.filter((_, index) => part.moved.includes(index) === moved);
  return stories.flatMap((story) => {
    if (story.id === whole.id) {
      return [
        { ...whole, criteria: criteria(false) },
        {
          ...whole,
          id: part.id,
          title: part.title,
          criteria: criteria(true),
          dependsOn: [whole.id],
        },
      ];
    }
    return [
      story.dependsOn.includes(whole.id)
        ? { ...story, dependsOn: [...story.dependsOn, part.id] }
        : story,
    ];
  });
}

export function mergeStories(stories: Story[], kept: Story, gone: Story): Story[] {
  const merged: Story = {
    ...kept,
    title: kept.title + TITLE_JOIN + gone.title,
    description: unique([kept.description, gone.description]).filter(Boolean).join('\n\n'),
    priority: gone.priority < kept.priority ? gone.priority : kept.priority,
    criteria: unique([...kept.criteria, ...gone.criteria]),
    dependsOn: [...kept.dependsOn, ...gone.dependsOn],
    citations: unique([...(kept.citations ?? []), ...(gone.citations ?? [])]),
    page: kept.page || gone.page,
    preserves: kept.preserves && gone.preserves,
    bug: kept.bug || gone.bug,
    size: kept.size === gone.size ? kept.size : undefined,
    files: kept.files && gone.files && unique([...kept.files, ...gone.files]),
  };
  const rest = putStory(stories, merged).filter(({ id }) => id !== gone.id);
  return withoutLooseEnds(
    rest.map((story) => ({
      ...story,
      dependsOn: unique(story.dependsOn.map((id) => (id === gone.id ? kept.id : id))).filter(
        (id) => id !== story.id,
      ),
    })),
  );
}

export const setDependency = (stories: Story[], id: string, on: string, wanted: boolean): Story[] =>
  stories.map((story) =>
    story.id === id
      ? {
          ...story,
          dependsOn: wanted
            ? unique([...story.dependsOn, on])
            : story.dependsOn.filter((each) => each !== on),
        }
      : story,
  );
