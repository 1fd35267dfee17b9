import type { Step } from '../model/definitions/workflow';
import type { Task } from '../model/protocol/job';
import type { RunStatus } from '../model/run/event';
import type { Hold } from '../model/run/hold';
import { EARLY_DELIVERY, ROOT, pathAndAncestors } from '../model/run/step-path';
import type { Wait } from '../model/run/wait';
import { withInterruption } from './commands/attempts';
import { earlyDeliveryStep } from './early-delivery';
import { type Evaluation, type Ready, type ReadyEntry, noFindings } from './evaluate/evaluation';
import { takeExclusivePaths } from './evaluate/exclusive';
import { advanceQueue } from './evaluate/merge-queue';
import { rootSite } from './evaluate/site';
import { evaluateSteps } from './evaluate/steps';
import { askAfterDrop } from './policy/cut-off';
import { type Change, Draft, type Snapshot } from './state';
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
  const site = rootSite(snapshot.definitions);
  for (;;) {
    site.catchUp(snapshot.state, draft);
    const evaluation: Evaluation = { snapshot, now, draft, lists: new Map(), ...noFindings() };
    const owner = { path: ROOT, codeGeneration: '' };
    const walkTop = (top: Step[]): StepState[] =>
      evaluateSteps(evaluation, {
        path: ROOT,
        site,
        parent: undefined,
        steps: top,
        inputs: '',
        notes: [],
        owner,
        item: undefined,
        stepStates: [],
      });
    const evaluated = walkTop(snapshot.definitions.workflow.steps);
    const delivery =
      draft.node(EARLY_DELIVERY).notes &&
      !evaluated.every(isSettled) &&
      earlyDeliveryStep(snapshot.definitions);
    if (delivery) evaluated.push(...walkTop([delivery]));
    const waits = new Map<string, Wait>();
    if (!evaluation.again) advanceQueue(evaluation, waits);
    if (evaluation.again) continue;

    const ready = takeTurns(evaluation, waits);
    const steps = withWaits(evaluated, waits);
    dropStaleAttempts(evaluation);
    const status = statusOf(evaluation, steps, ready);
    const asks = draft.node(ROOT).halt?.kind === 'cancelled' ? [] : evaluation.asks;
    const taskOf = (chosen: Ready): Task =>
      (evaluation.readyEntries.find((offer) => offer.ready === chosen) as ReadyEntry).task(
        evaluation,
      );
    return {
      change: draft,
      status,
      steps,
      ready,
      taskOf,
      running: new Set(evaluation.running.keys()),
      asks,
      holds: [...evaluation.holds.values()],
      wakeAt: evaluation.wakeAt,
    };
  }
}

/** A paused run still counts as running until its last attempt has finished. */
function statusOf(
  { draft, running, wakeAt, asks, holds }: Evaluation,
  steps: StepState[],
  ready: Ready[],
): RunStatus {
  if (steps.every(isSettled)) return 'done';
  if (ready.length > 0 || running.size > 0) return 'running';
  const { halt } = draft.node(ROOT);
  if (halt) return halt.kind;
  if (wakeAt !== undefined) return 'running';
  return asks.length > 0 || holds.size > 0 ? 'waiting' : 'blocked';
}

/** One step at a time moves a group's head, and one item at a time writes an exclusive path. Adds the others to `waits`. */
function takeTurns(evaluation: Evaluation, waits: Map<string, Wait>): Ready[] {
  const busy = new Set(
    [...evaluation.running.values()]
      .filter(({ effect }) => effect === 'moves')
      .map(({ owner }) => owner),
  );
  const startable: Ready[] = [];
  for (const { ready, writer } of evaluation.readyEntries) {
    const { effect, owner } = ready.attempt;
    if (effect !== 'moves') {
      startable.push(ready);
      continue;
    }
    const wait: Wait | undefined = busy.has(owner)
      ? { kind: 'turn' }
      : writer && takeExclusivePaths(evaluation, writer);
    if (wait) waits.set(ready.path, wait);
    else startable.push(ready);
    if (!wait && effect === 'moves') busy.add(owner);
  }
  return startable;
}

/** Turns and the merge queue are settled after the walk, so a step that looked ready may not be, nor the groups around it. */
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
  snapshot.state.nodes.forEach(({ attempt }, path) => {
    if (attempt && !running.has(attempt.id)) {
      draft.update(path, {
        attempt: undefined,
        ...withInterruption(draft.node(path), attempt),
        ...askAfterDrop(attempt),
      });
    }
  });
}
