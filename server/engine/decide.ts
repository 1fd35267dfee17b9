import type { Step } from '../model/definitions/workflow';
import type { Task } from '../model/protocol/job';
import type { RunStatus } from '../model/run/event';
import type { Hold } from '../model/run/hold';
import { ROOT, pathAndAncestors } from '../model/run/step-path';
import type { Wait } from '../model/run/wait';
import { withInterruption } from './commands/attempts';
import { type Evaluation, type Ready, type ReadyEntry, newEvaluation } from './evaluate/evaluation';
import { takeExclusivePaths } from './evaluate/exclusive';
import { advanceQueue } from './evaluate/merge-queue';
import { Replay } from './evaluate/replay';
import { evaluateSteps } from './evaluate/steps';
import { askAfterDrop } from './policy/cut-off';
import { type Change, Draft, type Snapshot, stepNodes } from './state';
import { type StepState, isSettled, leadingChild } from './step-state';

export interface Decision {
  /** What follows from the state with no attempt: failures sent back, landings, conditions. */
  change: Change;
  status: RunStatus;
  steps: StepState[];
  ready: Ready[];
  taskOf: (ready: Ready) => Task;
  /** The ids of the attempts that are still wanted. Any other is to be stopped. */
  running: ReadonlySet<string>;
  /** Open gates and questions. */
  asks: StepState[];
  /** Paused providers and reached budgets that keep a step from starting. */
  holds: Hold[];
  wakeAt?: number;
}

/** What starts, what ends, and why the rest waits. */
export function decide(snapshot: Snapshot, now: number): Decision {
  const draft = new Draft(snapshot.state);
  for (;;) {
    const evaluation = newEvaluation(snapshot, draft, now);
    const evaluated = evaluateRun(evaluation);
    if (!evaluation.again) advanceQueue(evaluation);
    if (!evaluation.again) return conclude(evaluation, evaluated);
  }
}

function evaluateRun(evaluation: Evaluation): StepState[] {
  const { workflow, onRequest } = evaluation.snapshot.definitions;
  const owner = { path: ROOT, codeGeneration: '' };
  const evaluateTop = (steps: Step[]): StepState[] =>
    evaluateSteps(evaluation, {
      path: ROOT,
      steps,
      inputs: '',
      notes: [],
      owner,
      stepStates: [],
      replay: new Replay(),
    });
  const ordered = evaluateTop(workflow.steps);
  if (ordered.every(isSettled)) return ordered;
  // A person's request is a note on the step.
  return [
    ...ordered,
    ...evaluateTop(onRequest.filter(({ id }) => evaluation.draft.step(id).notes)),
  ];
}

function conclude(evaluation: Evaluation, evaluated: StepState[]): Decision {
  const { draft, readyEntries, running, holds, wakeAt } = evaluation;
  const ready = takeTurns(evaluation);
  const steps = withWaits(evaluated, evaluation.waits);
  dropStaleAttempts(evaluation);
  return {
    change: draft,
    status: statusOf(evaluation, steps, ready),
    steps,
    ready,
    taskOf: (chosen) => (readyEntries.find((entry) => entry.ready === chosen) as ReadyEntry).task(),
    running: new Set(running.keys()),
    asks: draft.run.halt?.kind === 'cancelled' ? [] : evaluation.asks,
    holds: [...holds.values()],
    wakeAt,
  };
}

/** A paused run still counts as running until its last attempt has finished. */
function statusOf(
  { draft, running, wakeAt, asks, holds }: Evaluation,
  steps: StepState[],
  ready: Ready[],
): RunStatus {
  if (steps.every(isSettled)) return 'done';
  if (ready.length > 0 || running.size > 0) return 'running';
  const { halt } = draft.run;
  if (halt) return halt.kind;
  if (wakeAt !== undefined) return 'running';
  return asks.length > 0 || holds.size > 0 ? 'waiting' : 'blocked';
}

/**
 * One step at a time moves a group's head, and one item at a time writes an exclusive path. The
 * others wait.
 */
function takeTurns(evaluation: Evaluation): Ready[] {
  const { running, readyEntries, waits } = evaluation;
  const moving = [...running.values()].filter(({ effect }) => effect === 'moves');
  const busyGroups = new Set(moving.map(({ owner }) => owner));
  for (const { ready, writer } of readyEntries) {
    const { effect, owner } = ready.attempt;
    if (effect !== 'moves' || waits.has(ready.path)) continue;
    const wait: Wait | undefined = busyGroups.has(owner)
      ? { kind: 'turn' }
      : writer && takeExclusivePaths(evaluation, writer);
    if (wait) waits.set(ready.path, wait);
    else busyGroups.add(owner);
  }
  return readyEntries.map(({ ready }) => ready).filter(({ path }) => !waits.has(path));
}

/**
 * Turns and the merge queue are given out after the evaluation, so a step that looked ready may not
 * be, nor the groups around it.
 */
function withWaits(steps: StepState[], waits: Map<string, Wait>): StepState[] {
  const affected = new Set([...waits.keys()].flatMap(pathAndAncestors));
  const revise = (stepState: StepState): StepState => {
    if (!affected.has(stepState.path)) return stepState;
    if (!stepState.children) {
      return { ...stepState, status: 'waiting', wait: waits.get(stepState.path) };
    }
    const children = stepState.children.map(revise);
    const { status, wait } = leadingChild(children) ?? stepState;
    return { ...stepState, children, status, wait };
  };
  return steps.map(revise);
}

function dropStaleAttempts({ snapshot, draft, running }: Evaluation): void {
  stepNodes(snapshot.state).forEach(({ attempt }, path) => {
    if (attempt && !running.has(attempt.id)) {
      draft.update(path, {
        attempt: undefined,
        ...withInterruption(draft.leaf(path), attempt),
        ...askAfterDrop(attempt),
      });
    }
  });
}
