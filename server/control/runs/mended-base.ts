import { isDeepStrictEqual } from 'node:util';
import { Draft } from '../../engine/state';
import { hasChecks } from '../../model/run/baseline';
import type { Settings } from '../../model/settings/settings';
import { asStored } from '../../store/database';
import type { Control } from '../core/control';
import { type LiveRun, loadRun } from '../core/live-run';
import { getProject } from '../projects/projects';
import { type Survey, survey } from '../projects/survey';
import { changeRun } from './change-run';

/** It was started on its base branch's tip, and the commands failed there. */
function isBlockedAtBaseline({ decision, snapshot, origin, status }: LiveRun): boolean {
  const baseline = snapshot.definitions.workflow.wiring?.baseline;
  return (
    status === 'blocked' &&
    origin.baseCommit === undefined &&
    snapshot.state.head === origin.startCommit &&
    decision.steps.some(({ step, status }) => step.id === baseline && status === 'blocked')
  );
}

/** A correction that was made for this run holds until the project's own commands change. */
function settingsAfter({ origin, snapshot }: LiveRun, now: Survey): Settings {
  const hasChanged =
    origin.commands && !isDeepStrictEqual(asStored(origin.commands), asStored(now.origin.commands));
  if (!hasChanged || !hasChecks(now.settings)) return snapshot.settings;
  const { setup, checks, preview, test_files } = now.settings;
  const must_fix = snapshot.settings.must_fix?.filter((name) => name in checks);
  return { ...snapshot.settings, setup, checks, preview, test_files, must_fix };
}

/**
 * A run that is blocked by its base branch has built nothing. So before it tries again, it takes
 * that branch's new commits and the project's commands as they are now.
 */
export async function takeMendedBase(control: Control, runId: string): Promise<void> {
  const run = await loadRun(control, runId);
  if (!isBlockedAtBaseline(run)) return;
  // A trial has no branch, and would get one if its head moved.
  if (await control.db.run.count({ where: { id: runId, trial: true } })) return;
  const { projectId, origin: before } = run;
  const project = await getProject(control, projectId);
  const now = await survey(control, project, { baseBranch: before.baseBranch, upstream: true });
  const { startCommit, lastStory, commands } = now.origin;
  // The run's branch is in the user's repository already, and moves only forward.
  if (!(await control.repositoryOf(projectId).isAncestor(before.startCommit, startCommit))) return;
  await changeRun(control, runId, (latest) => {
    if (!isBlockedAtBaseline(latest)) return {};
    const change = new Draft(latest.snapshot.state);
    change.head = startCommit;
    const origin = { ...latest.origin, startCommit, lastStory, commands };
    return { change, origin, settings: settingsAfter(latest, now) };
  });
}
