import { changesIn } from '../../git/own-changes';
import { runTrailer, storyNamedIn } from '../../stories/commit-message';
import type { Control } from '../core/control';
import type { LiveRun } from '../core/live-run';
import type { StoryCommit } from './take-out';

/** Newest first. They are the run's own, so it does not matter how a forge merged them. */
export async function deliveredCommits(control: Control, run: LiveRun): Promise<StoryCommit[]> {
  const range = ['--first-parent', run.snapshot.state.head, `^${run.origin.startCommit}`];
  const changes = await changesIn(control.repositoryOf(run.projectId), range);
  return changes.toReversed().flatMap(({ commit, message }) => {
    const id = storyNamedIn(message);
    return id && message.includes(`${runTrailer(run.id)}\n`) ? [{ id, commit }] : [];
  });
}
