import { type RunState, nodesOf } from '../engine/state';
import { type StepState, type StepStatus, currentStep, isSettled } from '../engine/step-state';
import type { Step } from '../model/definitions/workflow';
import { describeHold } from '../model/run/hold';
import { describeWait } from '../model/run/wait';
import { asText, isRecord, pluck } from '../text/expressions/references';
import type { Message } from '../text/message';
import { clipped } from '../text/sentence';
import { type CheckedCriterion, checkedCriteria } from './proof';
import type { StoryStatus } from './story-status';

export interface StoryView {
  id: string;
  path: string;
  title: string;
  priority?: string;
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

const LONGEST_NAME = 120;

/** An item that has no id of its own is numbered, so people know it by its value. */
export function titleOfItem({ id, value }: { id: string; value: unknown }): string {
  const title = isRecord(value) ? (value.title ?? value.name ?? value.id) : undefined;
  if (title !== undefined) return asText(title);
  const values = isRecord(value) ? Object.values(value) : [value].flat();
  return clipped(values.map(asText).join(', ').replace(/\s+/g, ' ').trim(), LONGEST_NAME) || id;
}

function reasonOf({ status, wait }: StepState, { id, title }: Step): Message | undefined {
  if (status === 'skipped') return { en: 'Skipped by a person', zh: '已被人工跳过' };
  if (status === 'running') {
    return { en: `The ${id} step is running`, zh: `“${title?.zh ?? id}”步骤正在运行` };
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
  const at = currentStep(stepState).step;
  const { halt } = nodesOf(state).run;
  const isCancelled = halt?.kind === 'cancelled' && !isSettled(stepState);
  return {
    id: item?.id ?? path,
    path,
    title: item ? titleOfItem(item) : path,
    priority: asText(field('priority')) || undefined,
    dependsOn: [field('dependsOn') ?? []].flat().map(String),
    status: isCancelled ? 'cancelled' : STORY_STATUS[status],
    step: children && status !== 'passed' ? at.id : undefined,
    stepsPassed:
      children?.filter((child) => child.status === 'passed' || child.status === 'skipped').length ??
      stepsInAll,
    stepsInAll,
    rounds: node.round ?? (field('done') ? 0 : 1),
    reason: isCancelled ? describeHold(halt) : reasonOf(stepState, at),
    commit: node.landed?.commit,
    stopped: node.stopped && { branch: node.stopped.taken?.branch },
  };
}
