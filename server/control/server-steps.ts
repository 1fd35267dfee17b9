import type { Task } from '../model/job';
import type { Outcome } from '../model/outcome';
import { type Values, fill } from '../model/references';
import { Refusal } from '../model/refusal';
import type { Control } from './control';
import { commentStep } from './github/comment-step';
import type { LiveRun } from './live-run';
import { notifyStep } from './notify-step';

const STEPS: Record<
  string,
  (control: Control, run: LiveRun, path: string, params: Values) => Promise<Outcome>
> = {
  'im-notify': notifyStep,
  'pr-comment': commentStep,
};

/** Built-ins that need a secret are carried out here, so that no runner sees it. Any other outcome stays as it is. */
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
