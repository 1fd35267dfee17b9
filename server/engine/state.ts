import type { Definitions } from '../model/definitions/definitions';
import type { TriggerEvent } from '../model/definitions/trigger';
import type { RunEvent } from '../model/run/event';
import type {
  GroupNode,
  ItemNode,
  LeafNode,
  ListNode,
  NodeState,
  RunNode,
} from '../model/run/node-state';
import type { Note } from '../model/run/note';
import { ROOT } from '../model/run/step-path';
import type { Settings } from '../model/settings/settings';
import type { Values } from '../text/expressions/references';
import type { Protocol } from './protocol';

export interface RunState {
  head: string;
  nodes: ReadonlyMap<string, NodeState>;
}

export interface Snapshot {
  definitions: Definitions;
  protocol: Protocol;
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

const UNTOUCHED = Object.freeze({});

/** Reads a run's nodes by their kind. A path that nothing has happened at has an empty one. */
export class Nodes {
  constructor(private readonly state: RunState) {}

  protected node(path: string): NodeState {
    return this.state.nodes.get(path) ?? UNTOUCHED;
  }

  get run(): RunNode {
    return this.node(ROOT);
  }

  /** What every kind of step has. */
  step(path: string): Omit<ListNode, 'list'> {
    return this.node(path);
  }

  leaf(path: string): LeafNode {
    return this.node(path);
  }

  group(path: string): GroupNode {
    return this.node(path);
  }

  list(path: string): ListNode {
    return this.node(path);
  }

  item(path: string): ItemNode {
    return this.node(path);
  }

  round(group: string): number {
    return this.group(group).round ?? 1;
  }
}

export const nodesOf = (state: RunState): Nodes => new Nodes(state);

/** For a look at all nodes. Every field of a step or an item can be asked of each. */
export const stepNodes = ({ nodes }: RunState): ReadonlyMap<string, ItemNode> => nodes;

/** Collects a change to a state, which itself is never written. */
export class Draft extends Nodes implements Change {
  head: string;
  readonly nodes = new Map<string, NodeState>();
  readonly events: RunEvent[] = [];

  constructor(state: RunState) {
    super(state);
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

  protected override node(path: string): NodeState {
    return this.nodes.get(path) ?? super.node(path);
  }

  update(path: string, fields: NodeState): void {
    this.nodes.set(path, { ...this.node(path), ...fields });
  }

  addNote(path: string, note: Note): void {
    this.update(path, { notes: [...(this.step(path).notes ?? []), note] });
  }
}

export function applyChange(state: RunState, { head, nodes }: Change): RunState {
  if (nodes.size === 0) return { head, nodes: state.nodes };
  const merged = new Map(state.nodes);
  for (const [path, node] of nodes) merged.set(path, node);
  return { head, nodes: merged };
}
