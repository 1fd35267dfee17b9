import { skillOf } from '../../model/definitions/definitions';
import type { Outcome } from '../../model/run/outcome';
import { EARLY_DELIVERY } from '../../model/run/step-path';
import { storyStates, storyView } from '../../stories/progress';
import type { Control } from '../core/control';
import { type LiveRun, loadRun } from '../core/live-run';

/** The run's commits that its last early delivery held, if there was one. */
export async function commitsDeliveredEarly(
  control: Control,
  run: LiveRun,
): Promise<Set<string> | undefined> {
  const last = await control.db.attempt.findFirst({
    where: { runId: run.id, path: EARLY_DELIVERY, ending: 'passed' },
    orderBy: { createdAt: 'desc' },
  });
  const outcome = last?.outcome as Outcome | undefined;
  if (outcome?.kind !== 'passed' || !outcome.onto) return undefined;
  const range = [outcome.onto, `^${run.origin.startCommit}`];
  const history = await control.repositoryOf(run.projectId).git(['rev-list', ...range]);
  return new Set(history.split('\n'));
}

/**
 * While only an early delivery has been made: the ids of the stories that it held, and of those
 * that have landed since.
 */
export async function deliveredPart(control: Control, runId: string) {
  const run = await loadRun(control, runId);
  const { definitions, state } = run.snapshot;
  const isWhole = run.decision.steps.some(
    ({ path, step, status }) =>
      path !== EARLY_DELIVERY &&
      status === 'passed' &&
      skillOf(definitions, step)?.effect === 'deliver',
  );
  const commits = isWhole ? undefined : await commitsDeliveredEarly(control, run);
  if (!commits) return null;
  const landed = storyStates(run.decision.steps)
    .map((each) => storyView(each, state))
    .filter(({ commit }) => commit);
  const ids = (isDelivered: boolean): string[] =>
    landed.filter(({ commit = '' }) => commits.has(commit) === isDelivered).map(({ id }) => id);
  return { delivered: ids(true), since: ids(false) };
}
