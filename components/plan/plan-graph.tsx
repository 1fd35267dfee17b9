import dagre from '@dagrejs/dagre';
import {
  type Edge,
  Handle,
  MarkerType,
  type Node,
  type NodeProps,
  Position,
  ReactFlow,
  useReactFlow,
} from '@xyflow/react';
import { useEffect, useMemo } from 'react';
import type { Story } from '@/server/model/definitions/story';
import { say } from '@/server/text/message';
import { cn } from '../lib/cn';
import { defineText, useText } from '../lib/text';
import { Code } from '../ui/badge';
import { Empty } from '../ui/states';
import { setDependency } from './operations';
import { shapeOf } from './shape';
import type { StoriesProps } from './story-list';
import '@xyflow/react/dist/base.css';

const text = defineText({
  how: say(
    'Drag from the dot under a story to one that needs it. Click a line to remove it. Pinch, or scroll with Ctrl, to zoom.',
    '从故事下方的圆点拖到依赖它的故事。点击连线可删除。双指捏合或按住 Ctrl 滚动可缩放。',
  ),
  tooMany: say(
    'This plan is too large to draw. Set its dependencies in the list.',
    '此计划太大，无法绘制。请在列表中设置依赖。',
  ),
});

const BOX = { width: 160, height: 52 };
const MAX_PARTS = 1000;
const FIT = { maxZoom: 1, padding: 0.08 };
const DOT = 'size-3! rounded-full border-2 border-surface bg-accent-solid!';

type BoxNode = Node<{ story: Story; isSelected: boolean; isFinal: boolean }>;

const Box = ({ data: { story, isSelected, isFinal }, isConnectable }: NodeProps<BoxNode>) => (
  <div
    title={story.title}
    className={cn(
      'flex size-full flex-col justify-center rounded-md border border-line-strong bg-raised px-2.5',
      isFinal && 'bg-good-soft',
      isSelected && 'border-accent bg-accent-soft',
    )}
  >
    <Handle
      type="target"
      position={Position.Top}
      isConnectable={isConnectable && !isFinal}
      className={cn(DOT, isFinal && 'invisible')}
    />
    <Code className="truncate">{story.id}</Code>
    <span className="truncate font-medium">{story.title}</span>
    <Handle
      type="source"
      position={Position.Bottom}
      isConnectable={isConnectable}
      className={DOT}
    />
  </div>
);
const NODE_TYPES = { box: Box };

function positionsOf(stories: Story[]): Map<string, { x: number; y: number }> {
  const graph = new dagre.graphlib.Graph()
    .setGraph({ nodesep: 20, ranksep: 48 })
    .setDefaultEdgeLabel(() => ({}));
  stories.forEach(({ id }) => graph.setNode(id, { ...BOX }));
  stories.forEach(({ id, dependsOn }) => dependsOn.forEach((source) => graph.setEdge(source, id)));
  dagre.layout(graph);
  return new Map(
    stories.map(({ id }) => [id, { x: graph.node(id).x ?? 0, y: graph.node(id).y ?? 0 }]),
  );
}

/** A new dependency moves the boxes, so the view follows. */
function KeepInView({ positions }: { positions: unknown }) {
  const { fitView } = useReactFlow();
  useEffect(() => void fitView(FIT), [fitView, positions]);
  return null;
}

function Graph({ stories, landed, editor, selected, onSelect, onOpen }: StoriesProps) {
  const t = useText(text);
  const positions = useMemo(() => positionsOf(stories), [stories]);
  const { criticalPath } = shapeOf(stories, landed);
  const nodes = stories.map((story): BoxNode => {
    const data = { story, isSelected: story.id === selected, isFinal: landed.has(story.id) };
    return {
      id: story.id,
      type: 'box',
      ...BOX,
      measured: BOX,
      position: positions.get(story.id) ?? { x: 0, y: 0 },
      data,
    };
  });
  const edges = stories.flatMap(({ id: target, dependsOn }) =>
    dependsOn.map((source): Edge => {
      const color =
        criticalPath[criticalPath.indexOf(target) - 1] === source
          ? 'var(--color-accent)'
          : 'var(--color-muted)';
      return {
        id: `${source} → ${target}`,
        source,
        target,
        style: { stroke: color, strokeWidth: 1.5 },
        markerEnd: { type: MarkerType.ArrowClosed, color },
      };
    }),
  );
  const link = ({ source, target }: { source: string; target: string }, wanted: boolean): void =>
    void (!landed.has(target) && editor?.save(setDependency(stories, target, source, wanted)));
  return (
    <>
      <div className="h-[60dvh] overflow-hidden rounded-lg border bg-subtle [&_.react-flow\_\_attribution]:bg-transparent! [&_.react-flow\_\_attribution_a]:text-muted!">
        <ReactFlow
          {...{
            nodes,
            edges,
            nodeTypes: NODE_TYPES,
            fitView: true,
            fitViewOptions: FIT,
            minZoom: 0.1,
            connectionRadius: 60,
            preventScrolling: false,
            zoomOnDoubleClick: false,
          }}
          nodesDraggable={false}
          nodesConnectable={editor !== undefined}
          onConnect={(connection) => link(connection, true)}
          onEdgeClick={(_, edge) => link(edge, false)}
          onNodeClick={(_, { id }) => onSelect(id === selected ? undefined : id)}
          onNodeDoubleClick={(_, { data: { story } }) => editor && onOpen({ kind: 'edit', story })}
        >
          <KeepInView positions={positions} />
        </ReactFlow>
      </div>
      {editor && <p className="text-xs text-muted">{t('how')}</p>}
    </>
  );
}

export default function PlanGraph(props: StoriesProps) {
  const t = useText(text);
  return props.stories.reduce((parts, { dependsOn }) => parts + 1 + dependsOn.length, 0) >
    MAX_PARTS ? (
    <Empty title={t('tooMany')} />
  ) : (
    <Graph {...props} />
  );
}
