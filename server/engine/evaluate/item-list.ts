import { chainLengths, describeGraphFault, sortGraph } from '../../model/definitions/graph';
import type { Message } from '../../text/message';
import type { ItemFacts, Protocol } from '../protocol';

export interface ListedItem extends ItemFacts {
  value: unknown;
  position: number;
  /** The length of the longest chain of items that wait on it. */
  chain: number;
}

type ItemList = { kind: 'items'; items: ListedItem[] } | { kind: 'fault'; reason: Message };

/** A list's items, dependencies first. */
export function itemsOf(values: unknown[], protocol: Protocol): ItemList {
  const graph = sortGraph(
    values.map((value, position) => ({
      ...protocol.readItem(value, position),
      value,
      position,
      chain: 0,
    })),
  );
  if (graph.kind !== 'sorted') return { kind: 'fault', reason: describeGraphFault(graph) };
  const chains = chainLengths(graph.nodes);
  for (const item of graph.nodes) item.chain = chains.get(item.id) ?? 0;
  return { kind: 'items', items: graph.nodes };
}
