import type { Step } from '../model/definitions/workflow';
import { endsByItself } from '../model/run/hold';
import type { Wait } from '../model/run/wait';
import type { Message } from '../text/message';
import { digest } from './digest';

export type StepStatus =
  | 'passed'
  | 'skipped'
  | 'running'
  | 'ready'
  | 'waiting'
  | 'pending'
  | 'gate'
  | 'question'
  | 'blocked';

/** The state of a step, a group or an item now, as `decide` derives it. */
export interface StepState {
  path: string;
  step: Step;
  status: StepStatus;
  /** Absent while it runs and once it is settled, except for an optional group that gave up. */
  wait?: Wait;
  /** Names exactly what passed, waits at a gate or asked. */
  version?: string;
  outputs?: unknown;
  /**
   * For one that is blocked by a verdict on the work: what to tell the step that `on_fail` names.
   */
  failure?: string;
  children?: StepState[];
  item?: { id: string; value: unknown; codeGeneration?: string };
}

export const isSettled = ({ status }: StepState): boolean =>
  status === 'passed' || status === 'skipped';

const MOST_TELLING_FIRST: StepStatus[] = [
  'running',
  'ready',
  'gate',
  'question',
  'blocked',
  'waiting',
  'pending',
];

/** A timer or the merge queue will move it without anyone's help. */
const movesByItself = ({ wait }: StepState): boolean =>
  wait?.kind === 'retry' ||
  wait?.kind === 'mergeQueue' ||
  (wait?.kind === 'held' && endsByItself(wait.hold));

const urgency = (stepState: StepState): number =>
  movesByItself(stepState) ? 1.5 : MOST_TELLING_FIRST.indexOf(stepState.status);

/** The child that says most about an unfinished group, or nothing once all are settled. */
export function leadingChild(children: readonly StepState[]): StepState | undefined {
  let leader: StepState | undefined;
  let leadingUrgency = Infinity;
  for (const child of children) {
    const own = isSettled(child) ? Infinity : urgency(child);
    if (own >= leadingUrgency) continue;
    leader = child;
    leadingUrgency = own;
  }
  return leader;
}

/** The innermost step that an unfinished group or item is at. */
export function currentStep(stepState: StepState): StepState {
  const leader = leadingChild(stepState.children ?? []);
  return leader ? currentStep(leader) : stepState;
}

export function* descendants(stepStates: readonly StepState[]): Generator<StepState> {
  for (const stepState of stepStates) {
    yield stepState;
    if (stepState.children) yield* descendants(stepState.children);
  }
}

/** The states from the top of the run down to `path`; empty if there is no such step. */
export function trailTo(stepStates: readonly StepState[], path: string): StepState[] {
  const next = stepStates.find(
    (stepState) => stepState.path === path || path.startsWith(`${stepState.path}/`),
  );
  if (!next || next.path === path) return next ? [next] : [];
  const rest = trailTo(next.children ?? [], path);
  return rest.length > 0 ? [next, ...rest] : [];
}

export function stagesOf(steps: StepState[]): { title: Message; stepStates: StepState[] }[] {
  const stages: ReturnType<typeof stagesOf> = [];
  for (const stepState of steps) {
    if (stepState.step.stage) stages.push({ title: stepState.step.stage, stepStates: [] });
    stages.at(-1)?.stepStates.push(stepState);
  }
  return stages;
}

/** The state of a group or a list: that of its leading child, or passed once all are settled. */
export function summarize(
  { path, step }: Pick<StepState, 'path' | 'step'>,
  children: StepState[],
  whenPassed: () => Pick<StepState, 'version' | 'outputs'>,
): StepState {
  const leader = leadingChild(children);
  if (!leader) return { path, step, children, status: 'passed', ...whenPassed() };
  return {
    path,
    step,
    children,
    status: leader.status,
    wait: leader.wait,
    failure: leader.failure,
  };
}

export const versionOf = (inputs: string, children: StepState[]): string =>
  digest(inputs, children.map(({ version }) => version).join());
