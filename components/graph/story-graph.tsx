import dagre from '@dagrejs/dagre';
import {
  Background,
  Controls,
  type Edge,
  Handle,
  type Node,
  type NodeProps,
  Position,
  ReactFlow,
} from '@xyflow/react';
import { useMemo, useState } from 'react';
import type { GraphNode } from '@/server/model/definitions/graph';
import { say } from '@/server/text/message';
import { cn } from '../lib/cn';
import { routes } from '../lib/routes';
import { defineText, useMessage, useText } from '../lib/text';
import type { Run, RunStory } from '../lib/trpc';
import { Code } from '../ui/badge';
import { Link } from '../ui/link';
import { Empty } from '../ui/states';
import { StatusIcon } from '../ui/status';
import { chainOf, criticalPath, directDependencies, withKnownDependencies } from './chains';
import '@xyflow/react/dist/base.css';

const text = defineText({
  critical: say('Critical path', '关键路径'),
  hover: say('Point at a story to see its chain.', '将指针移到故事上可查看其依赖链。'),
  tooMany: say('The graph is drawn for up to {max} stories', '依赖图最多可绘制 {max} 个故事'),
  controls: say('Zoom', '缩放'),
  zoomIn: say('Zoom in', '放大'),
  zoomOut: say('Zoom out', '缩小'),
  fit: say('Fit to the view', '适应视图'),
});

const PHONE = '(width < 40rem)';
const ON_DESK = { rankdir: 'LR', width: 176, nodesep: 16, ranksep: 44 };
const ON_PHONE = ['LR', 'TB'].map((rankdir) => ({ rankdir, width: 104, nodesep: 8, ranksep: 24 }));
const NODE_HEIGHT = 54;
const MAX_STORIES = 500;
/** A larger graph opens on the first unfinished story of its critical path. */
const READABLE_AT_ONCE = 30;

type StoryNode = Node<{ story: RunStory; href: string; critical: boolean; faded: boolean }>;

function StoryBox({
  data: { story, href, critical, faded },
  targetPosition = Position.Left,
  sourcePosition = Position.Right,
}: NodeProps<StoryNode>) {
  const show = useMessage();
  return (
    <Link
      href={href}
      title={story.reason ? `${story.title}\n${show(story.reason)}` : story.title}
      data-faded={faded}
      className={cn(
        'flex size-full flex-col justify-center gap-0.5 rounded-md border border-line-strong bg-raised px-2.5 shadow-xs transition-opacity',
        critical && 'border-accent',
        faded && 'opacity-25',
      )}
    >
      <Handle type="target" position={targetPosition} isConnectable={false} className="invisible" />
      <span className="flex items-center gap-1.5">
        <StatusIcon status={story.status} className="size-3.5" />
        <Code className="truncate">{story.id}</Code>
      </span>
      <span className="truncate font-medium">{story.title}</span>
      <Handle type="source" position={sourcePosition} isConnectable={false} className="invisible" />
    </Link>
  );
}
const NODE_TYPES = { story: StoryBox };

function layOut(stories: GraphNode[], { width, ...spacing }: typeof ON_DESK) {
  const nodes = directDependencies(withKnownDependencies(stories));
  const size = { width, height: NODE_HEIGHT };
  const graph = new dagre.graphlib.Graph().setGraph(spacing);
  for (const { id } of nodes) graph.setNode(id, { ...size });
  for (const { id, dependsOn } of nodes) {
    for (const dependency of dependsOn) graph.setEdge(dependency, id, {});
  }
  dagre.layout(graph);
  return {
    nodes,
    size,
    isUpright: spacing.rankdir === 'TB',
    extent: Math.max(graph.graph().width ?? 0, graph.graph().height ?? 0),
    critical: criticalPath(nodes),
    positionOf: (id: string) => ({ x: graph.node(id).x ?? 0, y: graph.node(id).y ?? 0 }),
  };
}

/** On a phone the graph runs across or down, whichever needs less shrinking. */
function layOutToFit(stories: GraphNode[]) {
  if (!matchMedia(PHONE).matches) return layOut(stories, ON_DESK);
  return ON_PHONE.map((way) => layOut(stories, way)).reduce((best, each) =>
    each.extent < best.extent ? each : best,
  );
}

function Graph({ run }: { run: Run }) {
  const t = useText(text);
  const [pointed, setPointed] = useState<string>();
  // A story's progress must not lay the graph out again.
  const shape = JSON.stringify(run.stories.map(({ id, dependsOn }) => ({ id, dependsOn })));
  const layout = useMemo(() => layOutToFit(JSON.parse(shape)), [shape]);
  const { size, isUpright } = layout;
  const chain = pointed === undefined ? undefined : chainOf(layout.nodes, pointed);
  const isFaded = (id: string): boolean => chain?.has(id) === false;

  const nodes = run.stories.map((story): StoryNode => ({
    id: story.id,
    type: 'story',
    ...size,
    measured: size,
    targetPosition: isUpright ? Position.Top : Position.Left,
    sourcePosition: isUpright ? Position.Bottom : Position.Right,
    position: layout.positionOf(story.id),
    data: {
      story,
      href: routes.step(run.id, story.path),
      critical: layout.critical.includes(story.id),
      faded: isFaded(story.id),
    },
  }));
  const edges = layout.nodes.flatMap(({ id, dependsOn }) =>
    dependsOn.map((source): Edge => {
      const critical = layout.critical[layout.critical.indexOf(id) - 1] === source;
      const style = {
        stroke: `var(--color-${critical ? 'accent' : 'muted'})`,
        strokeWidth: critical ? 2 : 0.75,
        opacity: isFaded(id) || isFaded(source) ? 0.15 : 1,
      };
      return {
        id: JSON.stringify([source, id]),
        source,
        target: id,
        style,
        ariaLabel: `${source} → ${id}`,
      };
    }),
  );
  const front =
    layout.critical.find((id) =>
      run.stories.some((story) => story.id === id && story.status !== 'done'),
    ) ??
    layout.critical[0] ??
    '';
  const labels = {
    'controls.ariaLabel': t('controls'),
    'controls.zoomIn.ariaLabel': t('zoomIn'),
    'controls.zoomOut.ariaLabel': t('zoomOut'),
    'controls.fitView.ariaLabel': t('fit'),
  };
  return (
    <div className="flex flex-col gap-2">
      <div className="h-[max(28rem,calc(100dvh-26rem))] overflow-hidden rounded-lg border bg-subtle [&_.react-flow\_\_attribution]:bg-transparent! [&_.react-flow\_\_attribution_a]:text-muted!">
        <ReactFlow
          nodes={nodes}
          edges={edges}
          nodeTypes={NODE_TYPES}
          fitView
          fitViewOptions={{
            maxZoom: 1,
            padding: '16px',
            ...(nodes.length > READABLE_AT_ONCE && {
              minZoom: 0.55,
              maxZoom: 0.8,
              nodes: [{ id: front }],
            }),
          }}
          minZoom={0.05}
          nodesDraggable={false}
          nodesFocusable={false}
          edgesFocusable={false}
          elementsSelectable={false}
          zoomOnScroll={false}
          preventScrolling={false}
          ariaLabelConfig={labels}
          onNodeMouseEnter={(_, { id }) => setPointed(id)}
          onNodeMouseLeave={() => setPointed(undefined)}
        >
          <Background color="var(--color-line-strong)" bgColor="var(--color-subtle)" />
          <Controls
            showInteractive={false}
            orientation="horizontal"
            className="overflow-hidden rounded-md border bg-raised text-muted *:hover:bg-hover"
          />
        </ReactFlow>
      </div>
      <p className="flex gap-x-2 text-xs text-muted">
        <span className="mt-[7px] h-0.5 w-5 shrink-0 bg-accent" />
        <span className="mr-auto">
          {t('critical')}: {layout.critical.join(' → ')}
        </span>
        <span className="shrink-0 max-sm:hidden">{t('hover')}</span>
      </p>
    </div>
  );
}

export default function StoryGraph({ run }: { run: Run }) {
  const t = useText(text);
  return run.stories.length > MAX_STORIES ? (
    <Empty title={t('tooMany', { max: MAX_STORIES })} />
  ) : (
    <Graph run={run} />
  );
}
