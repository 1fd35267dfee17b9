import dagre from '@dagrejs/dagre';
import type { ReactNode } from 'react';
import type { GraphNode } from '@/server/model/definitions/graph';
import { directDependencies } from '../graph/chains';

const SIZE = { width: 136, height: 48 };

interface StepGraphProps<Node> {
  label: string;
  nodes: Node[];
  children(node: Node): ReactNode;
}

/** Steps from left to right. Those that can run at once share a column. */
export function StepGraph<Node extends GraphNode>({
  label,
  nodes,
  children,
}: StepGraphProps<Node>) {
  const graph = new dagre.graphlib.Graph().setGraph({
    rankdir: 'LR',
    nodesep: 12,
    ranksep: 28,
    marginx: 2,
    marginy: 2,
  });
  const edges = directDependencies(nodes).flatMap(({ id, dependsOn }) =>
    dependsOn.map((source) => [source, id] as const),
  );
  for (const { id } of nodes) graph.setNode(id, { ...SIZE });
  for (const [source, target] of edges) graph.setEdge(source, target, {});
  dagre.layout(graph);
  const { width, height } = graph.graph();
  const corner = (id: string) => ({
    left: (graph.node(id).x ?? 0) - SIZE.width / 2,
    top: (graph.node(id).y ?? 0) - SIZE.height / 2,
  });

  function curve(source: string, target: string): string {
    const from = corner(source);
    const to = corner(target);
    const x = from.left + SIZE.width;
    const y = from.top + SIZE.height / 2;
    const endY = to.top + SIZE.height / 2;
    const bend = to.left - 14;
    return `M${x},${y} H${bend - 14} C${bend},${y} ${bend},${endY} ${to.left},${endY}`;
  }
  return (
    <div role="group" aria-label={label} tabIndex={0} className="overflow-x-auto">
      <div className="relative" style={{ width, height }}>
        <svg
          aria-hidden
          className="absolute fill-none stroke-line-strong"
          style={{ width, height }}
          strokeWidth={1.5}
        >
          {edges.map(([source, target]) => (
            <path key={`${source} ${target}`} d={curve(source, target)} />
          ))}
        </svg>
        <ol>
          {nodes.map((node) => (
            <li
              key={node.id}
              style={{ ...SIZE, ...corner(node.id) }}
              className="absolute overflow-hidden rounded-md border border-line-strong bg-raised shadow-xs *:flex *:size-full *:flex-col *:justify-center *:px-2.5"
            >
              {children(node)}
            </li>
          ))}
        </ol>
      </div>
    </div>
  );
}
