import { describeGraphFault, sortGraph } from '../../model/definitions/graph';
import type { Story } from '../../model/definitions/story';
import { MAX_ID_LENGTH, MAX_STORIES } from '../../model/definitions/story-limits';
import { idOnSeveralLines, isOneLine, tooManyStories } from '../../stories/story';
import { type Message, joinMessages, say } from '../../text/message';
import { Refusal } from '../../text/refusal';
import { at, refusalAt } from '../location';
import { type Draft, headingOf } from './draft';
import { References } from './references';
import { meansNone, readPriority, readStatus } from './vocabulary';

const ALL_EARLIER =
  /^\W*all(?:\W*$|\s+(?:of\s+)?(?:the\s+)?(?:previous|prior|preceding|earlier|above|other|stories))|^(?:以上|前面|之前)?(?:所有|全部)/i;

/** Further on, "all previous" names only the stories that no other of them waits for. */
const MOST_NAMED_IN_FULL = 50;
const MAX_DEPENDENCIES = 200_000;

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

/** What needed a duplicate needs its original. */
function withoutWithdrawn(all: Story[], withdrawn: Draft[]): Story[] {
  const originals = new Map(withdrawn.map(({ id, duplicateOf }) => [id, duplicateOf]));
  const kept = all.filter(({ id }) => !originals.has(id));
  const ids = new Set(kept.map(({ id }) => id));
  const standIns = (needed: string, self: string): string[] => {
    if (!originals.has(needed)) return [needed];
    const original = originals.get(needed) ?? '';
    return ids.has(original) && original !== self ? [original] : [];
  };
  return kept.map((story) => ({
    ...story,
    dependsOn: [...new Set(story.dependsOn.flatMap((needed) => standIns(needed, story.id)))],
  }));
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
  const unawaited = new Set<string>();
  let dependencies = 0;

  function dependenciesOf(
    { id, dependsOn = [], needs = '', place }: Draft,
    index: number,
  ): string[] {
    const named = [
      ...dependsOn.flatMap((entry) => references.inField(entry, id)),
      ...references.inText(needs, id).filter((other) => other !== id),
    ];
    if (named.length > 0 || meansNone(needs)) return [...new Set(named)];
    if (ALL_EARLIER.test(needs)) {
      return index > MOST_NAMED_IN_FULL
        ? [...unawaited]
        : drafts.slice(0, index).map((draft) => draft.id);
    }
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

  const all = drafts.map((draft, index): Story => {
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
    if (!isOneLine(id)) throw new Refusal(at(place, idOnSeveralLines(id)));
    const dependsOn = readStatus(status) === 'withdrawn' ? [] : dependenciesOf(draft, index);
    dependencies += dependsOn.length;
    if (dependencies > MAX_DEPENDENCIES) {
      throw refusalAt(
        place,
        'The list has more than the limit of 200,000 dependencies. Name only the direct ones.',
        '列表中的依赖超过了 200,000 条的上限。请只列出直接依赖。',
      );
    }
    if (readStatus(status) === 'open') {
      for (const needed of dependsOn) unawaited.delete(needed);
      unawaited.add(id);
    }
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
  const withdrawn = drafts.filter(({ status }) => readStatus(status) === 'withdrawn');
  const stories = withoutWithdrawn(all, withdrawn);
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
  const gone = withdrawn.map(({ id }) => id);
  if (gone.length > 0) {
    notices.push(
      say(
        `Archived, removed or a duplicate, and left out: ${gone.join(', ')}.`,
        `已归档、已删除或重复，未予读取：${gone.join('、')}。`,
      ),
    );
  }
  if (stories.length === 0 && gone.length > 0) throw new Refusal(joinMessages(notices.slice(-1)));
  return { stories, setAside: [...setAside, ...gone], notices, namesStories };
}
