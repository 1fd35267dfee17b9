import { storyNamedIn } from './commit-message';

/** The subject of the working commit that takes landed stories back out of a run. */
const DROP = 'harness-drop';

/** The stories that a working commit takes out. None for any other commit. */
export function droppedIn(message: string): { id: string; landing: string }[] {
  const [subject, , ...lines] = message.split('\n');
  if (subject !== DROP) return [];
  return lines.map((line) => {
    const [landing = '', ...id] = line.split(' ');
    return { id: id.join(' '), landing };
  });
}

/** Each story is named with its landing, which is absent where it changed no file. */
export const dropMessage = (stories: { id: string; landing?: string }[]): string =>
  [DROP, '', ...stories.map(({ id, landing = '-' }) => `${landing} ${id}`)].join('\n');

/**
 * A run's changes, oldest first, less its drops and what each took out. A landing that has been put
 * on the base branch since is another commit, and is known by its trailer.
 */
export function withoutDropped<Change extends { commit: string; message: string }>(
  changes: Change[],
): Change[] {
  let kept: Change[] = [];
  for (const change of changes) {
    const dropped = droppedIn(change.message);
    if (dropped.length === 0) {
      kept.push(change);
      continue;
    }
    const landings = dropped.map(({ landing }) => landing);
    const ids = dropped.map(({ id }) => id);
    kept = kept.filter(
      ({ commit, message }) =>
        !landings.includes(commit) && !ids.includes(storyNamedIn(message) ?? ''),
    );
  }
  return kept;
}

/** The stories named, and all that need one of them, however indirectly. */
export function withDependents(
  stories: { id: string; dependsOn: string[] }[],
  ids: Iterable<string>,
): Set<string> {
  const found = new Set(ids);
  for (const needed of found) {
    for (const { id, dependsOn } of stories) if (dependsOn.includes(needed)) found.add(id);
  }
  return found;
}
