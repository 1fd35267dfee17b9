import { Repository } from '../../git/repository';
import { type Attempt, attemptRef, keepCommit } from '../attempt/context';
import { screenOf, screenedCommit } from '../policy/screen';
import { editsInSubmodules, notInSubmodule } from './submodules';
import type { Unsaved, Workspace } from './workspace';

const CHECKPOINT_MS = 60_000;

async function checkpoint(workspace: Workspace, unsaved: Unsaved): Promise<void> {
  const repository = new Repository(unsaved.gitDir);
  const { commit } = await screenedCommit(repository, workspace, unsaved, 'Work in progress');
  await repository.setRef(attemptRef(unsaved.attemptId), commit);
}

/** Saves the edits of an attempt that ended without a commit, for the next one to go on from. */
export async function saveEdits(workspace: Workspace): Promise<void> {
  if (!workspace.state.unsaved) return;
  await checkpoint(workspace, workspace.state.unsaved);
  await workspace.remember({ unsaved: undefined });
}

/** Runs a writer, saving its edits from time to time. They count as unsaved until `commitEdits`. */
export async function withCheckpoints<T>(
  attempt: Attempt,
  workspace: Workspace,
  { parent, conflicts }: { parent: string; conflicts: string[] },
  work: () => Promise<T>,
): Promise<T> {
  const { job, repository, log } = attempt;
  const unsaved = {
    attemptId: job.attemptId,
    gitDir: repository.gitDir,
    parent,
    base: job.task.source.code?.base,
    leftBySetup: await editsInSubmodules(repository, workspace),
    author: job.origin.author,
    screen: screenOf(attempt, conflicts),
  };
  await workspace.remember({ unsaved });
  let saving = Promise.resolve();
  const timer = setInterval(() => {
    saving = saving
      .then(() => checkpoint(workspace, unsaved))
      .catch((error: unknown) => log.note(`No checkpoint was made: ${String(error)}`));
  }, CHECKPOINT_MS);
  try {
    return await work();
  } finally {
    clearInterval(timer);
    await saving;
  }
}

/** Commits what a writer left in `withCheckpoints`. */
export async function commitEdits(
  attempt: Attempt,
  workspace: Workspace,
): ReturnType<typeof screenedCommit> {
  const { task } = attempt.job;
  const { unsaved } = workspace.state;
  if (!unsaved) throw new Error('No writer has been in this workspace');
  const made = await screenedCommit(
    attempt.repository,
    workspace,
    unsaved,
    `${task.item?.id ?? task.path}: ${task.skill}, round ${task.round}`,
  );
  await keepCommit(attempt, made.commit);
  await workspace.remember({ unsaved: undefined });
  const inSubmodules = new Set(await editsInSubmodules(attempt.repository, workspace)).difference(
    new Set(unsaved.leftBySetup),
  );
  return { ...made, leftOut: [...made.leftOut, ...[...inSubmodules].map(notInSubmodule)] };
}

/** The newest checkpoint of an earlier attempt at this step that builds on the group's head. */
export async function findCheckpoint({ job, repository }: Attempt): Promise<string | undefined> {
  const { interrupted, code } = job.task.source;
  for (const attemptId of interrupted.toReversed()) {
    const commit = await repository.resolve(attemptRef(attemptId));
    if (commit && (!code || (await repository.isAncestor(code.head, commit)))) return commit;
  }
  return undefined;
}
