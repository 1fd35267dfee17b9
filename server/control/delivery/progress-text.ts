import type { RunStatus } from '../../model/run/event';
import { storyStates, storyView } from '../../stories/progress';
import { languageOf, plainLine } from '../../stories/report';
import { type Message, say } from '../../text/message';
import type { Control } from '../core/control';
import type { LiveRun } from '../core/live-run';

const MOST_STORIES = 200;

const STATES: Record<RunStatus, Message> = {
  running: say('is at work on this.', '正在处理。'),
  waiting: say('is waiting for a decision.', '正在等待决定。'),
  paused: say('is paused.', '已暂停。'),
  blocked: say('is blocked, and needs a person.', '已受阻，需要人工处理。'),
  done: say('has finished.', '已完成。'),
  cancelled: say('was cancelled.', '已取消。'),
};

/** Where a run stands, as Markdown for a forge. It gives no reasons, since anyone may read it. */
export function progressOf(
  control: Control,
  { id, status, decision, snapshot }: LiveRun,
  pullRequest?: string | null,
): string {
  const stories = storyStates(decision.steps).map((each) => storyView(each, snapshot.state));
  const locale = languageOf(stories);
  const lines = stories.slice(0, MOST_STORIES).map((story) => {
    const name = plainLine(`${story.id}: ${story.title}`).trim();
    if (story.status === 'skipped') return `- [ ] ~~${name}~~`;
    return `- [${story.status === 'done' ? 'x' : ' '}] ${name}`;
  });
  return [
    `[Story Harness](${control.runUrl(id)}) ${STATES[status][locale]}`,
    lines.join('\n'),
    pullRequest && `${say('Pull request:', '拉取请求：')[locale]} ${pullRequest}`,
  ]
    .filter(Boolean)
    .join('\n\n');
}
