import { sortGraph } from '@/server/model/definitions/graph';
import type { Story } from '@/server/model/definitions/story';
import { criticalPath, withKnownDependencies } from '../graph/chains';

export interface PlanShape {
  /** The longest chain of unfinished stories, first to last. */
  criticalPath: string[];
  /**
   * The most stories that are under way at once, if each takes as long and starts as soon as it
   * can.
   */
  widest: number;
  average: number;
}

export function shapeOf(stories: Story[], finished: ReadonlySet<string>): PlanShape {
  const graph = sortGraph(
    withKnownDependencies(stories.filter(({ id, done }) => !done && !finished.has(id))),
  );
  const open = graph.kind === 'sorted' ? graph.nodes : [];
  const depths = new Map<string, number>();
  const widths = [] as number[];
  for (const { id, dependsOn } of open) {
    const depth = dependsOn.reduce((most, each) => Math.max(most, (depths.get(each) ?? 0) + 1), 0);
    depths.set(id, depth);
    widths[depth] = (widths[depth] ?? 0) + 1;
  }
  return {
    criticalPath: criticalPath(open),
    widest: Math.max(0, ...widths),
    average: open.length / Math.max(1, widths.length),
  };
}
