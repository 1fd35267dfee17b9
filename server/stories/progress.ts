import { type RunState, nodesOf } from '../engine/state';
import { type StepState, type StepStatus, currentStep } from '../engine/step-state';
import { describeWait } from '../model/run/wait';
import { asText, pluck } from '../text/expressions/references';
import type { Message } from '../text/message';
import { type CheckedCriterion, checkedCriteria } from './proof';

export type StoryStatus =
  'done' | 'skipped' | 'running' | 'waiting' | 'gate' | 'question' | 'blocked';

export interface StoryView {
  id: string;
  path: string;
  title: string;
  priority: string;
  dependsOn: string[];
  status: StoryStatus;
  /** The step that it is at, and how many of its steps have passed. */
  step?: string;
  stepsPassed: number;
  stepsInAll: number;
  rounds: number;
  /** Why it is not done. */
  reason?: Message;
  commit?: string;
  /** A person has stopped it, and perhaps taken it to a branch. */
  stopped?: { branch?: string };
}

const STORY_STATUS: Record<StepStatus, StoryStatus> = {
  passed: 'done',
  skipped: 'skipped',
  running: 'running',
  ready: 'waiting',
  waiting: 'waiting',
  pending: 'waiting',
  gate: 'gate',
  question: 'question',
  blocked: 'blocked',
};

/** A run's stories are the items of its top-level groups. */
export const storyStates = (steps: StepState[]): StepState[] =>
  steps.flatMap(({ step, children }) => (step.for_each && step.steps ? (children ?? []) : []));

function reasonOf({ status, wait }: StepState, step: string): Message | undefined {
  if (status === 'skipped') return { en: 'Skipped by a person', zh: '已被人工跳过' };
  if (status === 'running') {
    return { en: `The ${step} step is running`, zh: `${step} 步骤正在运行` };
  }
  return wait && describeWait(wait);
}

export const criteriaOf = ({ item, outputs, children }: StepState): CheckedCriterion[] =>
  checkedCriteria(
    item?.value,
    children?.map((child) => child.outputs) ?? Object.values(outputs ?? {}),
  );

export function storyView(stepState: StepState, state: RunState): StoryView {
  const { path, item, status, children, step } = stepState;
  const node = nodesOf(state).item(path);
  const field = (name: string): unknown => pluck(item?.value, [name]);
  const stepsInAll = step.steps?.length ?? 1;
  const at = currentStep(stepState).step.id;
  return {
    id: item?.id ?? path,
    path,
    title: asText(field('title') ?? item?.id),
    priority: asText(field('priority') ?? 'P1'),
    dependsOn: [field('dependsOn') ?? []].flat().map(String),
    status: STORY_STATUS[status],
    step: children && status !== 'passed' ? at : undefined,
    stepsPassed:
      children?.filter((child) => child.status === 'passed' || child.status === 'skipped').length ??
      stepsInAll,
    stepsInAll,
    rounds: node.round ?? (field('done') ? 0 : 1),
    reason: reasonOf(stepState, at),
    commit: node.landed?.commit,
    stopped: node.stopped && { branch: node.stopped.taken?.branch },
  };
}
