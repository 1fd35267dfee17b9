import { chainLengths, describeGraphFault, sortGraph } from '../../model/definitions/graph';
import { PRIORITIES } from '../../model/definitions/story-limits';
import { idSegment } from '../../model/run/step-path';
import { isRecord } from '../../text/expressions/references';
import type { Message } from '../../text/message';
import { digestValue } from '../digest';

export interface ListedItem {
  id: string;
  segment: string;
  value: unknown;
  position: number;
  dependsOn: string[];
  /** The positions of the items that it depends on. */
  needs: number[];
  priority: number;
  done: boolean;
  /** Leaves out the priority and the citations: neither changes the work. */
  content: string;
  chain: number;
}

export type ItemList = { kind: 'items'; items: ListedItem[] } | { kind: 'fault'; reason: Message };

function readItem(
  value: unknown,
  position: number,
): Omit<ListedItem, 'chain' | 'segment' | 'needs'> {
  const {
    priority,
    citations: _,
    ...fields
  }: Record<string, unknown> = isRecord(value) ? value : { value };
  const { id, dependsOn, done }: Record<string, unknown> = fields;
  const rank = PRIORITIES.findIndex((option) => option === priority);
  return {
    id: typeof id === 'string' || typeof id === 'number' ? String(id) : String(position + 1),
    value,
    position,
    dependsOn: Array.isArray(dependsOn) ? dependsOn.map(String) : [],
    priority: rank < 0 ? 1 : rank,
    done: done === true,
    content: digestValue(
      Object.entries(fields)
        .filter(([, field]) => field !== undefined && field !== false)
        .sort(([a], [b]) => (a < b ? -1 : 1)),
    ),
  };
}

function readList(values: unknown[]): ItemList {
  const graph = sortGraph(values.map(readItem));
  if (graph.kind !== 'sorted') return { kind: 'fault', reason: describeGraphFault(graph) };
  const chains = chainLengths(graph.nodes);
  const positions = new Map(graph.nodes.map(({ id, position }) => [id, position]));
  return {
    kind: 'items',
    items: graph.nodes.map((item) => ({
      ...item,
      needs: item.dependsOn.map((id) => positions.get(id) as number),
      segment: idSegment(item.id),
      chain: chains.get(item.id) ?? 0,
    })),
  };
}

const known = new WeakMap<unknown[], ItemList>();

/** A list's items, dependencies first. */
export function itemsOf(values: unknown[]): ItemList {
  const list = known.get(values) ?? readList(values);
  known.set(values, list);
  return list;
}
