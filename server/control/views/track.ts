import {
  type Standing,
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

export function trackView(steps: Standing[]): StageView[] {
  let reached = true;
  return stagesOf(steps).map(({ title, standings }) => {
    const leader = leadingChild(standings);
    const from = standings[0]?.path ?? '';
    const status =
      leader?.status ??
      (standings.every((each) => each.status === 'skipped') ? 'skipped' : 'passed');
    const view = {
      from,
      path: leader?.path ?? standings.at(-1)?.path ?? from,
      title,
      status,
      reached,
    };
    reached &&= standings.every(isSettled);
    return view;
  });
}
