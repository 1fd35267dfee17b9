import type { Definitions } from '../model/definitions/definitions';
import type { TriggerEvent } from '../model/definitions/trigger';
import type { RunEvent } from '../model/run/event';
import type { Hold } from '../model/run/hold';
import type { Note } from '../model/run/note';
import type { Code, ErrorKind, Verdict } from '../model/run/outcome';
import type { Spend } from '../model/settings/limits';
import type { Settings } from '../model/settings/settings';
import type { Values } from '../text/expressions/references';
import type { Message } from '../text/message';
import type { PlanState } from './plan-state';
import type { ProviderState } from './policy/providers';

/** A verdict stands while the step's inputs have the digest `inputs`. */
export interface Result {
  /** The id of the attempt, or a digest where none was needed. */
  version: string;
  inputs: string;
  verdict: Verdict;
}

export interface ActiveAttempt {
  id: string;
  inputs: string;
  /** The group whose commits it works on, and which line of that group's history. */
  owner: string;
  codeGeneration: string;
  effect?: 'moves' | 'lands';
  /** It has effects outside the repository, and is not safe to repeat. */
  onlyOnce?: boolean;
  /** The agent that does it, and that provider's epoch when it began. */
  provider?: { agent: string; epoch: number };
}

/** Attempts in a row that gave no verdict. */
export interface RetryState {
  inputs: string;
  errors: ErrorKind[];
  reason: Message;
  /** What the next attempt is told. */
  complaint?: string;
  next: { kind: 'retry'; at: number } | { kind: 'afterLanding' } | { kind: 'block' };
}

/** What is stored for one step, group or item. Everything else is derived by `decide`. */
export interface NodeState {
  notes?: Note[];
  condition?: { inputs: string; holds: boolean };
  attempt?: ActiveAttempt;
  retryState?: RetryState;
  /** When it failed on these inputs, for a skill that has a `retry` of its own. */
  failures?: { skill: string; inputs: string; at: number[] };
  interrupted?: { codeGeneration: string; attempts: string[]; conversations?: string[] };
  byHand?: { from: string; commit: string; by: string; codeGeneration: string };
  result?: Result;
  /** The lineage in which it last passed. */
  passedIn?: string;
  /** The version that a person approved. */
  approved?: string;
  /** The last list that this `for_each` was given. It stays in force while a revision waits. */
  list?: unknown[];
  plan?: PlanState;
  /** A landing's place in the merge queue, and its verdict while those ahead of it are open. */
  queued?: { inputs: string; at: number; result?: Result };

  round?: number;
  /** The round in which a person last granted a fresh allowance of rounds. */
  allowedFrom?: number;
  code?: Code & { codeGeneration: string };
  /** Raised by a restart or a skip, so that what was built on the item is redone. */
  generation?: number;
  skipped?: boolean;
  landed?: { commit: string; generation: string; codeGeneration: string };
  /** A landed item whose steps have all passed. They are not read again. */
  finished?: { version: string; outputs: Values };
  /** `taken` names the branch on which a person works, and the commit that it started at. */
  stopped?: { by: string; taken?: { branch: string; commit: string; codeGeneration: string } };
  spent?: Spend;
  /** Of a top-level step that a restarted run took over: the attempts that earlier runs made within it. */
  inherited?: string[];

  /** Of the run itself. */
  halt?: Extract<Hold, { kind: 'paused' | 'cancelled' }>;
  providers?: Record<string, ProviderState>;
}

export interface RunState {
  head: string;
  nodes: ReadonlyMap<string, NodeState>;
}

export interface Snapshot {
  definitions: Definitions;
  settings: Settings;
  /** What `${input.…}` and `${run.…}` stand for. */
  context: { input: Values; run: Values; trigger?: TriggerEvent };
  state: RunState;
}

export interface Change {
  head: string;
  nodes: ReadonlyMap<string, NodeState>;
  events: RunEvent[];
}

const UNTOUCHED: NodeState = Object.freeze({});

/** Collects a change to a state, which itself is never written. */
export class Draft implements Change {
  head: string;
  readonly nodes = new Map<string, NodeState>();
  readonly events: RunEvent[] = [];

  constructor(private readonly state: RunState) {
    this.head = state.head;
  }

  /** Goes on from a change that was made to the same state. */
  static after(state: RunState, { head, nodes, events }: Change): Draft {
    const draft = new Draft(state);
    draft.head = head;
    for (const [path, node] of nodes) draft.nodes.set(path, node);
    draft.events.push(...events);
    return draft;
  }

  node(path: string): NodeState {
    return this.nodes.get(path) ?? this.state.nodes.get(path) ?? UNTOUCHED;
  }

  update(path: string, fields: NodeState): void {
    this.nodes.set(path, { ...this.node(path), ...fields });
  }

  round(group: string): number {
    return this.node(group).round ?? 1;
  }

  addNote(path: string, note: Note): void {
    this.update(path, { notes: [...(this.node(path).notes ?? []), note] });
  }
}

export function applyChange(state: RunState, { head, nodes }: Change): RunState {
  if (nodes.size === 0) return { head, nodes: state.nodes };
  const merged = new Map(state.nodes);
  for (const [path, node] of nodes) merged.set(path, node);
  return { head, nodes: merged };
}
