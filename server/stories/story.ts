import { type GraphNode, describeGraphFault, sortGraph } from '../model/definitions/graph';
import type { Story } from '../model/definitions/story';
import { MAX_STORIES } from '../model/definitions/story-limits';
import { type Message, say } from '../text/message';

export const tooManyStories = (count: number): Message =>
  say(
    `There are ${count} stories; the limit is 5,000. Split them over several runs.`,
    `共有 ${count} 个故事，上限为 5,000。请分成多次运行。`,
  );

/** An id goes into commit messages, where a further line could pass for a trailer. */
export const isOneLine = (id: string): boolean => !/\p{Cc}/u.test(id);

export const idOnSeveralLines = (id: string): Message =>
  say(
    `The id ${JSON.stringify(id)} has a line break or another control character in it.`,
    `编号 ${JSON.stringify(id)} 中含有换行或其他控制字符。`,
  );

export function findPlanFault(stories: readonly GraphNode[]): Message | undefined {
  if (stories.length === 0) return say('The list of stories is empty.', '故事列表为空。');
  if (stories.length > MAX_STORIES) return tooManyStories(stories.length);
  const broken = stories.find(({ id }) => !isOneLine(id));
  if (broken) return idOnSeveralLines(broken.id);
  const graph = sortGraph(stories);
  return graph.kind === 'sorted' ? undefined : describeGraphFault(graph);
}

/**
 * In an empty repository one story lays the project out, so nothing may start beside it. A revision
 * keeps the one that the `earlier` list had.
 */
export function afterScaffold(stories: Story[], earlier: Story[] = []): Story[] {
  const isFirst = ({ dependsOn, done }: Story): boolean => dependsOn.length === 0 && !done;
  const firsts = stories.filter(isFirst);
  const chosen = earlier.find(isFirst)?.id;
  const scaffold = firsts.find(({ id }) => id === chosen) ?? firsts[0];
  return stories.map((story) =>
    scaffold && story !== scaffold && story.dependsOn.length === 0 && !story.done
      ? { ...story, dependsOn: [scaffold.id] }
      : story,
  );
}

/** story.md, as agents and an export get it. */
export function describeStory(story: Story, skipped: string[] = []): string {
  const criteria = story.criteria
    .map((criterion, index) => `${index + 1}. ${criterion}`)
    .join('\n');
  const needed = story.dependsOn.filter((id) => !skipped.includes(id));
  const missing =
    skipped.length > 0
      ? `\n\nA person skipped ${skipped.join(', ')}, so that work is not in the repository and will not come. Do not wait for it, and do not build it. Where this story cannot do without a part of it, add the least that its own criteria need.`
      : '';
  const facts = `Priority: ${story.priority}. Depends on: ${needed.join(', ') || 'nothing'}.${missing}`;
  const bug = story.bug ? ' This is a bug: the test that shows it comes first.' : '';
  return `# ${story.id}: ${story.title}\n\n${facts}${bug}\n\n${story.description}\n\n## Acceptance criteria\n\n${criteria || 'None are listed; the description is the measure.'}\n`;
}
