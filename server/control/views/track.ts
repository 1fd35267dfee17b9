import {
  type StepState,
  type StepStatus,
  isSettled,
  leadingChild,
  stagesOf,
} from '../../engine/step-state';
import type { Message } from '../../text/message';

export interface StageView {
  /** Its first step, and the step that says most about it now. */
  from: string;
  path: string;
  title: Message;
  status: StepStatus;
  /** Everything before it has passed, so a new run can start here. */
  reached: boolean;
}

export function trackView(steps: StepState[]): StageView[] {
  let reached = true;
  return stagesOf(steps).map(({ title, stepStates }) => {
    const leader = leadingChild(stepStates);
    const from = stepStates[0]?.path ?? '';
    const status =
      leader?.status ??
      (stepStates.every((each) => each.status === 'skipped') ? 'skipped' : 'passed');
    const view = {
      from,
      path: leader?.path ?? stepStates.at(-1)?.path ?? from,
      title,
      status,
      reached,
    };
    reached &&= stepStates.every(isSettled);
    return view;
  });
}
