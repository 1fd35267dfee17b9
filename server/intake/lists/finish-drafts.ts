import { describeGraphFault, sortGraph } from '../../model/definitions/graph';
import type { Story } from '../../model/definitions/story';
import { MAX_ID_LENGTH, MAX_STORIES } from '../../model/definitions/story-limits';
import { tooManyStories } from '../../stories/story';
import { type Message, joinMessages, say } from '../../text/message';
import { Refusal } from '../../text/refusal';
import { at, refusalAt } from '../location';
import { type Draft, headingOf } from './draft';
import { References } from './references';
import { meansNone, readPriority, readStatus } from './vocabulary';

const ALL_EARLIER =
  /^\W*all(?:\W*$|\s+(?:of\s+)?(?:the\s+)?(?:previous|prior|preceding|earlier|above|other|stories))|^(?:以上|前面|之前)?(?:所有|全部)/i;

const WAY_OUT = say(
  'Mend the list, or have the splitter plan it afresh (--split).',
  '请修正列表，或改由拆分智能体重新规划（--split）。',
);

function refuseFaults(drafts: Draft[], stories: Story[]): void {
  const graph = sortGraph(stories);
  if (graph.kind === 'sorted') return;
  const id = graph.kind === 'cycle' ? graph.ids[0] : graph.id;
  const { place } = drafts.findLast((draft) => draft.id === id) as Draft;
  throw new Refusal(joinMessages([at(place, describeGraphFault(graph)), WAY_OUT]));
}

/** Makes stories of drafts, and refuses a list that no run could follow. */
export function finishDrafts(drafts: Draft[]): {
  stories: Story[];
  setAside: string[];
  notices: Message[];
  namesStories: boolean;
} {
  const beyond = drafts[MAX_STORIES];
  if (beyond) throw new Refusal(at(beyond.place, tooManyStories(drafts.length)));
  const references = new References(drafts);
  const notices: Message[] = [];

  function dependenciesOf(
    { id, dependsOn = [], needs = '', place }: Draft,
    index: number,
  ): string[] {
    const named = [
      ...dependsOn.flatMap((entry) => references.inField(entry, id)),
      ...references.inText(needs, id).filter((other) => other !== id),
    ];
    if (named.length > 0 || meansNone(needs)) return [...new Set(named)];
    if (ALL_EARLIER.test(needs)) return drafts.slice(0, index).map((draft) => draft.id);
    const words = needs.slice(0, 80);
    notices.push(
      at(
        place,
        say(
          `${id} depends on "${words}", which names no story and is left out.`,
          `${id} 依赖“${words}”，其中没有提到任何故事，已忽略。`,
        ),
      ),
    );
    return [];
  }

  const stories = drafts.map((draft, index): Story => {
    const { id, title, description, criteria, priority, status, source, place } = draft;
    if (!title) {
      throw refusalAt(
        place,
        `${id} has no title or description. Give it one.`,
        `${id} 没有标题或描述，请补上。`,
      );
    }
    if (id.length > MAX_ID_LENGTH) {
      throw refusalAt(
        place,
        `An id may have ${MAX_ID_LENGTH} characters at most.`,
        `编号最多 ${MAX_ID_LENGTH} 个字符。`,
      );
    }
    const dependsOn = dependenciesOf(draft, index);
    return {
      id,
      title,
      description,
      priority: readPriority(priority),
      criteria,
      dependsOn,
      done: readStatus(status) === 'done',
      citations: [source ?? headingOf(draft)],
    };
  });
  refuseFaults(drafts, stories);
  // A "Dependencies" field that only ever lists libraries says nothing of the order of work.
  const namesStories =
    notices.length === 0 || stories.some(({ dependsOn }) => dependsOn.length > 0);

  const setAside = drafts
    .filter(({ status }) => readStatus(status) === 'setAside')
    .map(({ id }) => id);
  if (setAside.length > 0) {
    notices.push(
      say(
        `Marked as cancelled, deferred or skipped, and not built: ${setAside.join(', ')}.`,
        `已标记为取消、暂缓或跳过，不会构建：${setAside.join('、')}。`,
      ),
    );
  }
  return { stories, setAside, notices, namesStories };
}
