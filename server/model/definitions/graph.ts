import { type Message, say } from '../../text/message';

export interface GraphNode {
  id: string;
  dependsOn: readonly string[];
}

export type GraphFault =
  | { kind: 'duplicate'; id: string }
  | { kind: 'unknown'; id: string; dependency: string }
  | { kind: 'cycle'; ids: string[] };

/**
 * Dependencies first, otherwise in the given order. Iterative, since a chain can be thousands long.
 */
export function sortGraph<T extends GraphNode>(
  nodes: readonly T[],
): { kind: 'sorted'; nodes: T[] } | GraphFault {
  const byId = new Map<string, T>();
  for (const node of nodes) {
    if (byId.has(node.id)) return { kind: 'duplicate', id: node.id };
    byId.set(node.id, node);
  }
  const sorted = new Set<T>();
  for (const start of nodes) {
    const trail = [{ node: start, next: 0 }];
    const onTrail = new Set([start]);
    for (let top = trail.at(-1); top; top = trail.at(-1)) {
      const id = top.node.dependsOn[top.next++];
      if (id === undefined) {
        sorted.add(top.node);
        onTrail.delete(top.node);
        trail.pop();
        continue;
      }
      const dependency = byId.get(id);
      if (!dependency) return { kind: 'unknown', id: top.node.id, dependency: id };
      if (onTrail.has(dependency)) {
        const ids = trail.map(({ node }) => node.id);
        return { kind: 'cycle', ids: [...ids.slice(ids.indexOf(id)), id] };
      }
      if (sorted.has(dependency)) continue;
      trail.push({ node: dependency, next: 0 });
      onTrail.add(dependency);
    }
  }
  return { kind: 'sorted', nodes: [...sorted] };
}

/** For each node of a sorted graph, the length of the longest chain that waits on it. */
export function chainLengths(sorted: readonly GraphNode[]): Map<string, number> {
  const lengths = new Map<string, number>();
  for (const { id, dependsOn } of sorted.toReversed()) {
    const length = lengths.get(id) ?? 0;
    lengths.set(id, length);
    for (const dependency of dependsOn) {
      lengths.set(dependency, Math.max(lengths.get(dependency) ?? 0, length + 1));
    }
  }
  return lengths;
}

export function describeGraphFault(fault: GraphFault): Message {
  switch (fault.kind) {
    case 'duplicate':
      return say(
        `The id ${fault.id} is used twice. Give each its own.`,
        `编号 ${fault.id} 出现了两次，请为每一项使用不同的编号。`,
      );
    case 'unknown':
      return say(
        `${fault.id} depends on ${fault.dependency}, which is not in the list.`,
        `${fault.id} 依赖 ${fault.dependency}，但列表中没有这一项。`,
      );
    case 'cycle': {
      const cycle = fault.ids.join(' → ');
      return say(
        `The dependencies form a cycle: ${cycle}. Remove one of them.`,
        `依赖形成了环：${cycle}。请去掉其中一条。`,
      );
    }
  }
}
