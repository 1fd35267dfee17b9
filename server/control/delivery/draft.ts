import { forgeFailure } from '../../forges';
import { flatten } from '../../git/draft';
import { changesIn } from '../../git/own-changes';
import { storySchema } from '../../model/definitions/story';
import type { Settings } from '../../model/settings/settings';
import type { Project } from '../../store/database';
import { MERGE_OF_A_BRANCH, commitMessage } from '../../stories/commit-message';
import { droppedIn } from '../../stories/drops';
import { storyStates } from '../../stories/progress';
import { oneAtATime } from '../../system/one-at-a-time';
import type { Control } from '../core/control';
import { type LiveRun, loadRun } from '../core/live-run';
import { masked } from '../projects/integration-secrets';
import { connectForge, hostedAt } from './connect';
import { progressOf } from './progress-text';
import { pushRunBranch } from './run-branch';
import { deliveryOf } from './ways';
import { writersOf } from './writers';

const CANCELLED_TOLD_FOR_MS = 86_400_000;
const NOT_PUSHED =
  'The draft pull request lacks the newest landings. If someone has pushed to it, their commits are taken in before the delivery gate.';

/**
 * One commit for each landing and each drop, so that no working commit leaves the server. They go on
 * the commit that was last made for delivery, if there is one.
 */
async function draftCommit(control: Control, run: LiveRun): Promise<string> {
  const { id: runId, origin, snapshot, decision } = run;
  const repository = control.repositoryOf(run.projectId);
  const range = ['--first-parent', snapshot.state.head, `^${origin.startCommit}`];
  const history = await changesIn(repository, range);
  const integrated = history.findLastIndex(({ message }) => MERGE_OF_A_BRANCH.test(message));
  const style = {
    runId,
    stories: storyStates(decision.steps).flatMap(
      ({ item }) => storySchema.safeParse(item?.value).data ?? [],
    ),
    writers: await writersOf(control, run),
    template: snapshot.settings.commit_subject,
    style: origin.commitStyle,
  };
  const changes = [];
  for (const change of history.slice(integrated + 1)) {
    const dropped = droppedIn(change.message).map(({ id }) => id);
    const subject = dropped.length > 0 ? `revert: drop ${dropped.join(', ')}` : change.message;
    const message = await masked(control, run.projectId, commitMessage({ ...style, subject }));
    changes.push({ ...change, message });
  }
  return flatten(repository, history[integrated]?.parents[0] ?? origin.startCommit, changes);
}

/** Gives why the draft could not be pushed, if it could not. */
async function updateDraft(control: Control, project: Project, runId: string) {
  const run = await loadRun(control, runId);
  const { branch, origin, snapshot } = run;
  if ((await deliveryOf(project, run)) !== 'pull_request') return undefined;
  const { client } = await connectForge(control, project);
  const { title, pullRequest } = await control.db.run.findUniqueOrThrow({
    where: { id: runId },
    select: { title: true, pullRequest: true },
  });
  const open = await client.openPullRequest(branch);
  // One that was delivered, or closed, gets nothing that has not been through the gate.
  if (open ? !open.isOwnDraft : pullRequest) return undefined;

  const commit = await draftCommit(control, run);
  const hosted = { kind: 'remote' as const, location: await hostedAt(project) };
  const pushed = await pushRunBranch(control, hosted, run, { commit, covers: snapshot.state.head });
  if (pushed.kind === 'refused') return `${NOT_PUSHED}\n${pushed.reason}`;
  const { url } = await client.propose({
    branch,
    base: origin.baseBranch,
    title: await masked(control, project.id, title),
    body: await masked(control, project.id, progressOf(control, run)),
    draft: true,
  });
  await control.db.run.updateMany({ where: { id: runId }, data: { pullRequest: url } });
  return undefined;
}

/** Gives a function that brings each draft pull request up to what has landed. */
export function draftKeeper(control: Control): () => Promise<undefined> {
  const drafted = new Map<string, string>();
  return async () => {
    const runs = await control.db.run.findMany({
      where: {
        OR: [
          { endedAt: null },
          {
            status: 'cancelled',
            pullRequest: { not: null },
            endedAt: { gt: new Date(Date.now() - CANCELLED_TOLD_FOR_MS) },
          },
        ],
        trial: false,
        project: { archived: false },
      },
      select: { id: true, head: true, status: true, settings: true, project: true },
    });
    for (const { id, head, status, settings, project } of runs) {
      const version = `${head} ${status}`;
      if (!(settings as unknown as Settings).draft_pull_request || drafted.get(id) === version) {
        continue;
      }
      if (head === (await loadRun(control, id)).origin.startCommit) continue;
      const fault = await oneAtATime(`branch of ${id}`, () =>
        updateDraft(control, project, id),
      ).catch((error: unknown) => forgeFailure(error).reason.en);
      if (!fault) drafted.set(id, version);
      const publishError = fault ? await masked(control, project.id, fault) : null;
      const isOwnToTell = fault || project.kind === 'remote';
      if (isOwnToTell) await control.db.run.updateMany({ where: { id }, data: { publishError } });
      control.signals.send(`run:${id}`);
    }
  };
}
