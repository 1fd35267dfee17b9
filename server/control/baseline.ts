import type { Baseline } from '../model/baseline';
import { pluck } from '../model/references';
import type { LiveRun } from './live-run';

/** What the run's preflight step found on the base branch. */
export function baselineIn({ decision, snapshot }: LiveRun): Baseline | undefined {
  const preflight = decision.steps.find(
    ({ step }) => snapshot.definitions.skills[step.skill ?? '']?.builtin === 'preflight',
  );
  return pluck(preflight?.outputs, ['baseline']) as Baseline | undefined;
}
