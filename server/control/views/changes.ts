import { carryChange } from '../../git/carry';
import { listEntries } from '../../git/changes';
import { replaceFiles } from '../../git/edit-files';
import { changesIn } from '../../git/own-changes';
import type { Code } from '../../model/run/outcome';
import { storyNamedIn } from '../../stories/commit-message';
import { say } from '../../text/message';
import { Refusal } from '../../text/refusal';
import type { Control } from '../core/control';
import { loadRun } from '../core/live-run';

const MAX_SOURCE_MB = 5;

async function openRun(control: Control, runId: string) {
  const { projectId, origin } = await loadRun(control, runId);
  return { repository: control.repositoryOf(projectId), author: origin.author };
}

/**
 * The patch from an earlier version of some work to a later one. Where the base moved between the
 * two, the earlier is first carried onto the new base, so that what others did is left out.
 */
export async function diffOfVersions(
  control: Control,
  { runId, earlier, later }: { runId: string; earlier: Code; later: Code },
): Promise<string> {
  const { repository, author } = await openRun(control, runId);
  if (earlier.base === later.base) return repository.diff(earlier.head, later.head);
  const change = { from: earlier.base, to: earlier.head, onto: later.base };
  const { commit, conflicts } = await carryChange(repository, change, author);
  if (conflicts.length === 0) return repository.diff(commit, later.head);
  // A file that conflicts is compared with its earlier version, since nobody wrote the markers.
  const entries = await listEntries(repository, earlier.head);
  const restored = conflicts.map((path) => ({ path, to: entries.get(path) }));
  return repository.diff(await replaceFiles(repository, commit, restored), later.head);
}

/** The commits of a delivery, oldest first, each with the story that it holds. */
export async function commitsIn(control: Control, runId: string, { base, head }: Code) {
  const { repository } = await openRun(control, runId);
  const changes = await changesIn(repository, ['--no-merges', head, `^${base}`]);
  return changes.flatMap(({ commit, parents: [parent], message }) => {
    if (!parent) return [];
    const [subject = ''] = message.split('\n', 1);
    return { range: { base: parent, head: commit }, subject, story: storyNamedIn(message) };
  });
}

/** A file's text at a commit, for the lines that a diff leaves out. */
export async function sourceAt(
  control: Control,
  { runId, commit, file }: { runId: string; commit: string; file: string },
): Promise<string> {
  const { repository } = await openRun(control, runId);
  const size = await repository.tryGit(['cat-file', '-s', `${commit}:${file}`]);
  if (Number(size.stdout) > MAX_SOURCE_MB * 1024 * 1024) {
    throw new Refusal(
      say(
        `${file} is larger than the limit of ${MAX_SOURCE_MB} MB, so only its changes are shown.`,
        `${file} 超过 ${MAX_SOURCE_MB} MB 的上限，因此只显示改动部分。`,
      ),
    );
  }
  const source = await repository.readFile(commit, file);
  if (source === undefined) {
    throw new Refusal(say('There is no such file.', '文件不存在。'), 'notFound');
  }
  return source;
}
