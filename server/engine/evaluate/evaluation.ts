import type { Pool } from '../../model/definitions/skill';
import type { Step } from '../../model/definitions/workflow';
import type { Landing, Task } from '../../model/protocol/job';
import type { Hold } from '../../model/run/hold';
import type { Note } from '../../model/run/note';
import { childPath } from '../../model/run/step-path';
import { pluck } from '../../text/expressions/references';
import type { ActiveAttempt, Draft, Snapshot } from '../state';
import type { StepState } from '../step-state';
import type { Question, WalkedItem } from './recall';
import type { Site } from './site';
import type { Wiring } from './wiring';

/** An item of a `for_each`, as its own steps and its dependents see it. */
export interface Item {
  id: string;
  value: unknown;
  path: string;
  /** The path of its `for_each`. */
  list: string;
  site: Site;
  priority: number;
  /** The length of the longest chain of items that wait on it. */
  chain: number;
  /** Changes when its text, or anything it is built on, is redone. */
  generation: string;
  /** Changes when its commits must be thrown away. */
  codeGeneration: string;
  /** The positions in its list of the items that it depends on. */
  needs: number[];
  /** How many unlanded ancestors deep it is, counted as far as the look-ahead. */
  depth: number;
  /** The nearest ancestor that is blocked, or that is being repaired. */
  blockedBy?: string;
  repairOf?: string;
  /** It has not begun, and `at_once` others are under way. */
  held?: boolean;
  exclusive: true | string[];
  stepState?: StepState;
  /** Changes with whatever its dependents' steps can wait for. */
  outlook?: string;
  exclusivePaths?: string[];
}

/** One instance of a group. */
export interface GroupInstance {
  path: string;
  site: Site;
  parent?: GroupInstance;
  steps: readonly Step[];
  /** The digest and the notes that each of its steps inherits. */
  inputs: string;
  notes: Note[];
  /** The nearest group that lands. It owns the commits. */
  owner: { path: string; codeGeneration: string; item?: Item };
  item?: Item;
  /** Of the steps that have been walked so far. */
  stepStates: StepState[];
}

/** One instance of a step, with everything that it depends on passed. */
export interface StepInstance {
  group: GroupInstance;
  step: Step;
  path: string;
  site: Site;
  outside: Wiring['outside'];
  inputs: string;
  notes: Note[];
  item?: Item;
}

/** A step that could start now. */
export interface Ready {
  path: string;
  step: Step;
  pool: Pool;
  /** Stages between here and the end of the run. The longest remaining path goes first. */
  remaining: number;
  priority: number;
  attempt: Omit<ActiveAttempt, 'id'>;
  /** How many attempts its agent may have at once, while that is cut. */
  providerLimit?: number;
}

export interface ReadyEntry {
  ready: Ready;
  /** The item whose commits the step works on. */
  writer?: Item;
  /** Built on demand: of thousands that are ready, few get a slot. */
  task: (evaluation: Evaluation) => Task;
}

export interface QueueEntry {
  instance: StepInstance;
  isRunning: boolean;
  landing: Landing;
}

export interface Findings {
  readyEntries: ReadyEntry[];
  /** Attempts whose inputs are still current, by id. */
  running: Map<string, ActiveAttempt>;
  queue: QueueEntry[];
  /** Gates and questions, and steps that only a person can unblock. */
  asks: StepState[];
  holds: Map<string, Hold>;
  wakeAt: number | undefined;
  /** Something was changed that steps already walked depend on. */
  again: boolean;
}

export const noFindings = (): Findings => ({
  readyEntries: [],
  running: new Map(),
  queue: [],
  asks: [],
  holds: new Map(),
  wakeAt: undefined,
  again: false,
});

/** One pass over a run: what it reads, and what it finds. */
export interface Evaluation extends Findings {
  snapshot: Snapshot;
  now: number;
  draft: Draft;
  /** By path. An item outlasts the walk that made it, so it finds these here. */
  lists: Map<string, List>;
}

/** What the items of one `for_each` share within a walk. */
export interface List {
  /** By position. Dependencies are walked first, so an item's own are always here. */
  items: Item[];
  /** Who writes each exclusive path. */
  writers: Map<string, string>;
  evaluateItem: (evaluation: Evaluation, question: Question) => WalkedItem;
}

export const listOf = ({ lists }: Evaluation, item: Pick<Item, 'list'>): List =>
  lists.get(item.list) as List;

export function dependenciesOf(evaluation: Evaluation, item: Pick<Item, 'list' | 'needs'>): Item[] {
  const { items } = listOf(evaluation, item);
  return item.needs.map((position) => items[position] as Item);
}

export function wakeBy(evaluation: Evaluation, time: number): void {
  evaluation.wakeAt = Math.min(evaluation.wakeAt ?? Infinity, time);
}

function rootValue(
  { snapshot, draft }: Evaluation,
  { group, item }: Pick<StepInstance, 'group' | 'item'>,
  name: string,
): unknown {
  if (name === 'item') return item?.value;
  for (let scope: GroupInstance | undefined = group; scope; scope = scope.parent) {
    const position = scope.steps.findIndex(({ id }) => id === name);
    if (position < 0) continue;
    // The last verdict serves for a later step of a loop, and for a step that is being redone.
    const verdict = draft.node(childPath(scope.path, name)).result?.verdict;
    const stepState = scope.stepStates[position];
    if (stepState?.status === 'skipped') return undefined;
    return stepState?.outputs ?? (verdict && 'outputs' in verdict ? verdict.outputs : undefined);
  }
  if (name === 'trigger') return snapshot.context.trigger ?? { type: 'manual' };
  if (name === 'config') return snapshot.settings;
  return name === 'input' ? snapshot.context.input : snapshot.context.run;
}

export const lookUpAt =
  (evaluation: Evaluation, instance: Pick<StepInstance, 'group' | 'item'>) =>
  (reference: string): unknown => {
    const [name = '', ...fields] = reference.split('.');
    return pluck(rootValue(evaluation, instance, name), fields);
  };
