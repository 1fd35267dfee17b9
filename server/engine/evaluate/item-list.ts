import { chainLengths, describeGraphFault, sortGraph } from '../../model/definitions/graph';
import type { Message } from '../../text/message';
import type { ItemFacts, Protocol } from '../protocol';
import { Replay } from './replay';

export interface ListedItem extends ItemFacts {
  value: unknown;
  position: number;
  /** The length of the longest chain of items that wait on it. */
  chain: number;
  replay: Replay;
}

type ItemList = { kind: 'items'; items: ListedItem[] } | { kind: 'fault'; reason: Message };

/** A list is the same object from tick to tick until it is revised. */
const lists = new WeakMap<unknown[], ItemList>();

/** A list's items, dependencies first. */
export const itemsOf = (values: unknown[], protocol: Protocol): ItemList =>
  lists.getOrInsertComputed(values, () => readList(values, protocol));

function readList(values: unknown[], protocol: Protocol): ItemList {
  const graph = sortGraph(
    values.map((value, position) => ({
      ...protocol.readItem(value, position),
      value,
      position,
      chain: 0,
      replay: new Replay(),
    })),
  );
  if (graph.kind !== 'sorted') return { kind: 'fault', reason: describeGraphFault(graph) };
  const chains = chainLengths(graph.nodes);
  for (const item of graph.nodes) item.chain = chains.get(item.id) ?? 0;
  return { kind: 'items', items: graph.nodes };
}
