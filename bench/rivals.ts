import { sum } from './figures';

export const STAGES = ['designer', 'design-reviewer', 'coder', 'validator'];

/** A whole story's seconds: its stages, and one check after each coding. Merging is free. */
const storySeconds = ({ seconds, checkSeconds = 0, rounds = () => 1 }, id) =>
  seconds('designer', id) +
  seconds('design-reviewer', id) +
  rounds(id) * (seconds('coder', id) + checkSeconds + seconds('validator', id));

export const oneAtATime = (stories, work) => sum(stories.map(({ id }) => storySeconds(work, id)));

/**
 * A tool with no overhead that runs whole stories side by side, the longest remaining path first.
 */
export function wholeStoriesInParallel(stories, work) {
  const paths = new Map();
  const pathFrom = (id) => {
    if (!paths.has(id)) {
      paths.set(
        id,
        storySeconds(work, id) +
          Math.max(
            0,
            ...stories
              .filter(({ dependsOn }) => dependsOn.includes(id))
              .map((next) => pathFrom(next.id)),
          ),
      );
    }
    return paths.get(id);
  };
  const ends = new Map();
  for (
    let now = 0;
    ends.size < stories.length;
    now = Math.min(...[...ends.values()].filter((end) => end > now))
  ) {
    const free = work.slots - [...ends.values()].filter((end) => end > now).length;
    const ready = stories.filter(
      ({ id, dependsOn }) => !ends.has(id) && dependsOn.every((need) => ends.get(need) <= now),
    );
    for (const { id } of ready.sort((a, b) => pathFrom(b.id) - pathFrom(a.id)).slice(0, free)) {
      ends.set(id, now + storySeconds(work, id));
    }
  }
  return Math.max(...ends.values());
}
