import type { Pool } from '../../model/definitions/skill';
import type { LeafStep, Step } from '../../model/definitions/workflow';
import type { Landing, Task } from '../../model/protocol/job';
import type { Hold } from '../../model/run/hold';
import type { ActiveAttempt } from '../../model/run/node-state';
import type { Note } from '../../model/run/note';
import { childPath } from '../../model/run/step-path';
import type { Wait } from '../../model/run/wait';
import { pluck } from '../../text/expressions/references';
import type { Draft, Snapshot } from '../state';
import { type StepState, isSettled } from '../step-state';
import type { Replay } from './replay';
import type { StepLinks } from './step-links';

/** An item of a `for_each`, as its own steps and its dependents see it. */
export interface Item {
  id: string;
  value: unknown;
  path: string;
  priority: number;
  /** The length of the longest chain of items that wait on it. */
  chain: number;
  /** Changes when its text, or anything it is built on, is redone. */
  generation: string;
  /** Changes when its commits must be thrown away. */
  codeGeneration: string;
  dependencies: Item[];
  replay: Replay;
  /**
   * How many ancestors deep it is in work that has not landed, counted as far as the look-ahead.
   */
  depth: number;
  /** The nearest ancestor that is blocked, or that is being repaired. */
  blockedBy?: string;
  repairOf?: string;
  /** The paths that it must write alone, and the locks on such paths that its list shares. */
  exclusivePaths: string[];
  locks: PathLocks;
  /** Absent while its own steps are being evaluated. */
  stepState?: StepState;
}

export interface PathLocks {
  /** Globs, or `true` for every file. */
  exclusive: true | string[];
  /** The id of the item that holds each path. */
  holders: Map<string, string>;
}

export const isOpen = ({ stepState }: Item): boolean => !stepState || !isSettled(stepState);

/** One instance of a group. */
export interface GroupInstance {
  path: string;
  parent?: GroupInstance;
  steps: readonly Step[];
  /** The digest and the notes that each of its steps inherits. */
  inputs: string;
  notes: Note[];
  /** The nearest group that lands. It owns the commits. */
  owner: { path: string; codeGeneration: string; item?: Item };
  item?: Item;
  /** Of the steps that have been evaluated so far. */
  stepStates: StepState[];
  /** Its item's, or outside any item one that starts empty. */
  replay: Replay;
}

/** One instance of a step, with everything that it depends on passed. */
export interface StepInstance<Kind extends Step = Step> {
  group: GroupInstance;
  step: Kind;
  path: string;
  outside: StepLinks['outside'];
  inputs: string;
  notes: Note[];
  item?: Item;
}

export type LeafInstance = StepInstance<LeafStep>;

/** A step that could start now. */
export interface Ready {
  path: string;
  step: LeafStep;
  pool: Pool;
  /** Stages between here and the end of the run. The longest remaining path goes first. */
  remaining: number;
  priority: number;
  attempt: Omit<ActiveAttempt, 'id'>;
  /** How many attempts its agent may have at once, while a rate limit has lowered that. */
  providerLimit?: number;
}

export interface ReadyEntry {
  ready: Ready;
  /** The item whose commits the step works on. */
  writer?: Item;
  /** Built on demand: of thousands that are ready, few get a slot. */
  task: () => Task;
}

export interface QueueEntry {
  instance: LeafInstance;
  isRunning: boolean;
  landing: Landing;
}

/** One pass over a run: what it reads, and what it finds. */
export interface Evaluation {
  snapshot: Snapshot;
  now: number;
  draft: Draft;
  readyEntries: ReadyEntry[];
  /** Steps that looked ready and must wait for their turn, by path. */
  waits: Map<string, Wait>;
  /** Attempts whose inputs are still current, by id. */
  running: Map<string, ActiveAttempt>;
  queue: QueueEntry[];
  /** Gates and questions. */
  asks: StepState[];
  holds: Map<string, Hold>;
  wakeAt?: number;
  /** Something was changed that steps already evaluated depend on. */
  again: boolean;
}

export const newEvaluation = (snapshot: Snapshot, draft: Draft, now: number): Evaluation => ({
  snapshot,
  draft,
  now,
  readyEntries: [],
  waits: new Map(),
  running: new Map(),
  queue: [],
  asks: [],
  holds: new Map(),
  again: false,
});

export function wakeBy(evaluation: Evaluation, time: number): void {
  evaluation.wakeAt = Math.min(evaluation.wakeAt ?? Infinity, time);
}

function rootValue(
  { snapshot, draft }: Evaluation,
  { group, item }: StepInstance,
  name: string,
): unknown {
  if (name === 'item') return item?.value;
  for (let scope: GroupInstance | undefined = group; scope; scope = scope.parent) {
    const position = scope.steps.findIndex(({ id }) => id === name);
    if (position < 0) continue;
    // The last verdict serves for a later step of a loop, and for a step that is being redone.
    const verdict = draft.leaf(childPath(scope.path, name)).result?.verdict;
    const stepState = scope.stepStates[position];
    if (stepState?.status === 'skipped') return undefined;
    return stepState?.outputs ?? (verdict && 'outputs' in verdict ? verdict.outputs : undefined);
  }
  if (name === 'trigger') return snapshot.context.trigger ?? { type: 'manual' };
  if (name === 'config') return snapshot.settings;
  return name === 'input' ? snapshot.context.input : snapshot.context.run;
}

/** Gives the value of a reference such as `plan.stories`, as this step sees it. */
export const lookUpAt =
  (evaluation: Evaluation, instance: StepInstance) =>
  (reference: string): unknown => {
    const [name = '', ...fields] = reference.split('.');
    return pluck(rootValue(evaluation, instance, name), fields);
  };
