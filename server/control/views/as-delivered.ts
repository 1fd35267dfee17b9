import type { Control } from '../core/control';
import type { LiveRun } from '../core/live-run';
import { deliveredCommits } from '../delivery/delivered-commits';

/** Every view of a finished run asks, and an export asks once for each story. */
const readFor = new WeakMap<LiveRun, Promise<Map<string, string>>>();

async function commitsByStory(control: Control, run: LiveRun): Promise<Map<string, string>> {
  // A run is still to be shown when git no longer has its commits.
  const commits = await deliveredCommits(control, run).catch(() => []);
  return new Map(commits.toReversed().map(({ id, commit }) => [id, commit]));
}

/**
 * Gives a function that puts a story's delivered commit in place of its working one, which a finished
 * run's branch no longer has.
 */
export async function asDelivered(control: Control, run: LiveRun) {
  const delivered =
    run.status === 'done'
      ? await readFor.getOrInsertComputed(run, () => commitsByStory(control, run))
      : undefined;
  return <Story extends { id: string; commit?: string }>(story: Story): Story => ({
    ...story,
    commit: story.commit && (delivered?.get(story.id) ?? story.commit),
  });
}
