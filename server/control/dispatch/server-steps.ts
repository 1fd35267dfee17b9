import type { Task } from '../../model/protocol/job';
import type { Outcome } from '../../model/run/outcome';
import { type Values, fill } from '../../text/expressions/references';
import { Refusal } from '../../text/refusal';
import type { Control } from '../core/control';
import type { LiveRun } from '../core/live-run';
import { commentStep } from '../delivery/comment-step';
import { notifyStep } from '../notify/notify-step';

const STEPS: Record<
  string,
  (control: Control, run: LiveRun, path: string, params: Values) => Promise<Outcome>
> = {
  'im-notify': notifyStep,
  'pr-comment': commentStep,
};

/**
 * Built-ins that need a secret are carried out here, so that no runner sees it. Any other outcome
 * stays as it is.
 */
export async function finishOnServer(
  control: Control,
  run: LiveRun,
  attempt: { id: string; skill: string; status: string },
  reported: Outcome,
): Promise<Outcome> {
  const step = STEPS[run.snapshot.definitions.skills[attempt.skill]?.builtin ?? ''];
  if (!step || attempt.status !== 'running' || reported.kind !== 'passed') return reported;
  const { path, params, values } = (
    await control.db.attempt.findUniqueOrThrow({
      where: { id: attempt.id },
      select: { task: true },
    })
  ).task as unknown as Task;
  try {
    return await step(control, run, path, fill(params, (reference) => values[reference]) as Values);
  } catch (error) {
    if (error instanceof Refusal) return { kind: 'stuck', reason: error.text };
    throw error;
  }
}
