import { type Line, markdownLines } from '../../text/markdown';
import { type Message, say } from '../../text/message';
import { at, lineOf } from '../location';
import { type Draft, type DraftList, hasDependencyField } from './draft';
import { type Section, readHeadings } from './markdown-headings';
import { type Row, readRows } from './markdown-tables';
import { readNumberedTasks, readTasks } from './markdown-tasks';
import { idKey } from './references';
import { readStoryName } from './story-names';
import { BULLET } from './vocabulary';

/**
 * A row fills in what a story's heading, or an earlier table, left unsaid. Any other row is a story
 * of its own.
 */
function joinRows(sections: Section[], rows: Row[]): Draft[] {
  const entries: { draft: Draft; line: number; table?: number }[] = sections.map(
    ({ draft, line }) => ({ draft, line }),
  );
  const byId = new Map(entries.map((entry) => [idKey(entry.draft.id), entry]));
  const isNamedOtherwise = sections.some(({ format }) => format !== 'md-stories');
  for (const row of rows) {
    const known = byId.get(idKey(row.draft.id));
    if (known?.table === row.table && row.defines && known.draft.title === row.draft.title) {
      // Its id and title are cells that were merged over several rows.
      known.draft.criteria = [...new Set([...known.draft.criteria, ...row.draft.criteria])];
    } else if (known && (known.table !== row.table || !row.defines)) {
      const { priority, status, needs, criteria } = row.draft;
      const { draft } = known;
      Object.assign(draft, {
        priority: draft.priority ?? priority,
        status: draft.status ?? status,
        needs: draft.needs ?? needs,
        criteria: draft.criteria.length > 0 ? draft.criteria : criteria,
      });
      draft.title ||= row.draft.title;
    } else if (row.defines && !isNamedOtherwise) {
      entries.push(row);
      byId.set(idKey(row.draft.id), row);
    }
  }
  // A table that has more stories than the headings is the whole list, and gives the order.
  const order = new Map(
    entries.length > sections.length
      ? rows
          .filter(({ defines }) => defines)
          .map(({ draft, line }) => [idKey(draft.id), line] as const)
          .reverse()
      : [],
  );
  const position = ({ draft, line }: (typeof entries)[number]): number =>
    order.get(idKey(draft.id)) ?? line;
  return entries.sort((a, b) => position(a) - position(b)).map(({ draft }) => draft);
}

/** Lines that start like the stories that were read, with an id that is not among them. */
function unread(name: string, lines: Line[], drafts: Draft[], format: string): Message[] {
  const seen = new Set(drafts.map(({ id }) => idKey(id)));
  return lines.flatMap(({ text, heading, literal, number }) => {
    const words =
      heading?.title ??
      text
        .trim()
        .replace(BULLET, '')
        .replace(/^\|([^|]*)\|.*/, '$1');
    const story = literal === 'comment' ? undefined : readStoryName(words.slice(0, 200));
    const task = /^\W*(T-?\d+[a-z]?)\b/.exec(words)?.[1];
    const namesStory = story && story.format !== 'other' && (heading || story.format === format);
    const storyId = namesStory ? story.id : undefined;
    const id = format === 'speckit-tasks' ? task : storyId;
    if (id === undefined || seen.has(idKey(id))) return [];
    seen.add(idKey(id));
    return [
      at(
        lineOf(name, number),
        say(
          `${id} is named here, but was not read as a story.`,
          `这里提到了 ${id}，但未将其作为故事读取。`,
        ),
      ),
    ];
  });
}

/** Markdown that already has stories: as headings, as table rows, or as spec-kit's tasks. */
export function readMarkdownList(name: string, text: string): DraftList | undefined {
  const lines = markdownLines(text);
  const sections = readHeadings(name, lines);
  const stories = joinRows(sections, readRows(name, lines));
  const tasks = stories.some(({ criteria }) => criteria.length > 0) ? [] : readTasks(name, lines);
  const isTasks = tasks.length > 0 && tasks.length >= stories.length;
  const drafts = isTasks ? tasks : stories;
  if (drafts.length === 0) {
    const numbered = readNumberedTasks(name, lines);
    return numbered.length > 0
      ? { format: 'openspec-tasks', drafts: numbered, declaresDependencies: false, notices: [] }
      : undefined;
  }
  const named = sections[0]?.format ?? 'other';
  const storyFormat = named === 'other' ? 'md-stories' : named;
  const format = isTasks ? 'speckit-tasks' : storyFormat;
  // Tasks name a dependency only now and then; most follow from their phases, which the splitter
  // reads.
  return {
    format,
    drafts,
    declaresDependencies: !isTasks && drafts.some(hasDependencyField),
    notices: unread(name, lines, drafts, format),
  };
}
