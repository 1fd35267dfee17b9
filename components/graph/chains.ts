import { type GraphNode, chainLengths, sortGraph } from '@/server/model/definitions/graph';

/** A plan that is being revised may name stories that are not in it. */
export function withKnownDependencies<Node extends GraphNode>(nodes: Node[]): Node[] {
  const ids = new Set(nodes.map(({ id }) => id));
  return nodes.map((node) => ({ ...node, dependsOn: node.dependsOn.filter((id) => ids.has(id)) }));
}

/** The longest chain of stories that each wait for the one before, in order. */
export function criticalPath(nodes: GraphNode[]): string[] {
  const graph = sortGraph(nodes);
  if (graph.kind !== 'sorted') return [];
  const lengths = chainLengths(graph.nodes);
  const path: string[] = [];
  for (let left = Math.max(...lengths.values()); left >= 0; left--) {
    const last = path.at(-1);
    const next = nodes.find(
      ({ id, dependsOn }) =>
        lengths.get(id) === left && (last === undefined || dependsOn.includes(last)),
    );
    if (next) path.push(next.id);
  }
  return path;
}

/** A story, all that it needs, and all that needs it. */
export function chainOf(nodes: GraphNode[], id: string): Set<string> {
  const above = new Set([id]);
  const below = new Set([id]);
  for (const each of above) {
    for (const dependency of nodes.find((node) => node.id === each)?.dependsOn ?? []) {
      above.add(dependency);
    }
  }
  for (const each of below) {
    for (const node of nodes) if (node.dependsOn.includes(each)) below.add(node.id);
  }
  return new Set([...above, ...below]);
}

/**
 * Leaves out each dependency that another implies. A story that needs all the rest would otherwise
 * bury the picture in lines.
 */
export function directDependencies(nodes: GraphNode[]): GraphNode[] {
  const graph = sortGraph(nodes);
  if (graph.kind !== 'sorted') return nodes;
  const ancestors = new Map<string, Set<string>>();
  return graph.nodes.map(({ id, dependsOn }) => {
    const implied = new Set(
      dependsOn.flatMap((dependency) => [...(ancestors.get(dependency) ?? [])]),
    );
    ancestors.set(id, new Set([...implied, ...dependsOn]));
    return {
      id,
      dependsOn: [...new Set(dependsOn)].filter((dependency) => !implied.has(dependency)),
    };
  });
}
