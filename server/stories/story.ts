import { type GraphNode, describeGraphFault, sortGraph } from '../model/definitions/graph';
import type { Story } from '../model/definitions/story';
import { MAX_STORIES } from '../model/definitions/story-limits';
import { type Message, say } from '../text/message';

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
