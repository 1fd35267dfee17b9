import type { z } from 'zod';
import { type GraphFault, type GraphNode, sortGraph } from './graph';
import { type Message, say } from './message';
import type { storySchema } from './story-schema';

export const MAX_STORIES = 5000;
export const MAX_ID_LENGTH = 120;

export const PRIORITIES = ['P0', 'P1', 'P2'] as const;
export type Priority = (typeof PRIORITIES)[number];

export type Story = z.infer<typeof storySchema>;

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

export const tooManyStories = (count: number): Message =>
  say(
    `There are ${count} stories; the limit is 5,000. Split them over several runs.`,
    `共有 ${count} 个故事，上限为 5,000。请分成多次运行。`,
  );

export function findPlanFault(stories: readonly GraphNode[]): Message | undefined {
  if (stories.length === 0) return say('The list of stories is empty.', '故事列表为空。');
  if (stories.length > MAX_STORIES) return tooManyStories(stories.length);
  const graph = sortGraph(stories);
  return graph.kind === 'sorted' ? undefined : describeGraphFault(graph);
}

/** In an empty repository one story lays the project out, so nothing may start beside it. */
export function afterScaffold(stories: Story[]): Story[] {
  const scaffold = stories.find(({ dependsOn, done }) => dependsOn.length === 0 && !done);
  return stories.map((story) =>
    scaffold && story !== scaffold && story.dependsOn.length === 0 && !story.done
      ? { ...story, dependsOn: [scaffold.id] }
      : story,
  );
}

/** story.md, as agents and an export get it. */
export function describeStory(story: Story): string {
  const criteria = story.criteria
    .map((criterion, index) => `${index + 1}. ${criterion}`)
    .join('\n');
  const facts = `Priority: ${story.priority}. Depends on: ${story.dependsOn.join(', ') || 'nothing'}.`;
  return `# ${story.id}: ${story.title}\n\n${facts}\n\n${story.description}\n\n## Acceptance criteria\n\n${criteria || 'None are listed; the description is the measure.'}\n`;
}
