import { isRecord } from '../../text/expressions/references';
import { type Message, say } from '../../text/message';
import { at, itemOf, refusalAt } from '../location';
import { readBeads } from './beads';
import { type Draft, type DraftList, hasDependencyField, withIds } from './draft';
import { readJson } from './json-text';
import { type Field, fieldNamed, statusIn } from './vocabulary';

type Item = Record<string, unknown>;

function textOf(value: unknown): string {
  if (Array.isArray(value)) return value.map(textOf).join('\n');
  if (!isRecord(value)) return String(value ?? '').trim();
  return textOf(
    value.text ??
      value.description ??
      value.criterion ??
      value.title ??
      Object.entries(value)
        .map(([key, each]) => `${key} ${textOf(each)}`)
        .join(' '),
  );
}

const textsOf = (value: unknown): string[] => [value].flat().map(textOf).filter(Boolean);

function fieldsOf(item: Item): Partial<Record<Field, unknown>> {
  const named = Object.entries(item).flatMap(([key, value]) => {
    const name = fieldNamed(key);
    return name ? [{ ...name, value }] : [];
  });
  return Object.fromEntries(
    named.sort((a, b) => b.rank - a.rank).map(({ field, value }) => [field, value]),
  );
}

/** Task Master's subtasks are steps of their task, not stories. */
function subtasksOf({ subtasks }: Item): string {
  const lines = (Array.isArray(subtasks) ? subtasks : [])
    .filter(isRecord)
    .map(
      ({ title, description, status }) =>
        `- [${status === 'done' ? 'x' : ' '}] ${textsOf([title, description]).join(': ')}`,
    );
  return lines.join('\n');
}

function draftOf(item: unknown, place: Message, format: string): Draft {
  if (!isRecord(item)) {
    throw refusalAt(
      place,
      'Each story must be an object with a title.',
      '每个故事都必须是带标题的对象。',
    );
  }
  const fields = fieldsOf(item);
  const id = textOf(fields.id);
  const description = textOf(fields.description ?? fields.story);
  const named =
    'dependsOn' in fields
      ? [fields.dependsOn]
          .flat()
          .map((entry) => textOf(isRecord(entry) ? (entry.id ?? entry) : entry))
      : undefined;
  return {
    id,
    title: (textOf(fields.title) || description).replace(/\s+/g, ' '),
    description:
      format === 'taskmaster'
        ? textsOf([description, item.details, subtasksOf(item)]).join('\n\n')
        : description,
    criteria: textsOf(fields.criteria ?? item.steps),
    priority: textOf(fields.priority),
    status: statusIn((field) => textsOf(fields[field])),
    // To need subtask 3.2 is to need task 3.
    dependsOn:
      format === 'taskmaster' && !id.includes('.')
        ? named?.flatMap((entry) =>
            entry.startsWith(`${id}.`) ? [] : [entry.replace(/^(\d+)\.\d+$/, '$1')],
          )
        : named,
    place,
  };
}

/** Beside another document, entries with a mere title may be sample data for the product. */
function looksLikeStory(item: Item, isAlone: boolean): boolean {
  const fields = fieldsOf(item);
  const has = (...names: Field[]): boolean => names.some((name) => name in fields);
  if ('steps' in item || has('criteria', 'status', 'dependsOn')) return true;
  return has('title', 'story') && (has('priority') || (isAlone && has('id', 'description')));
}

const looksLikeStories = (value: unknown, isAlone: boolean): value is unknown[] =>
  Array.isArray(value) && value.some((item) => isRecord(item) && looksLikeStory(item, isAlone));

function findItems(
  name: string,
  data: unknown,
  isAlone: boolean,
): { format: string; items: unknown[]; notices?: Message[] } | undefined {
  if (looksLikeStories(data, isAlone)) return { format: 'feature-list', items: data };
  if (!isRecord(data)) return undefined;
  const listAt = (keys: RegExp): unknown =>
    Object.entries(data).find(([key, value]) => keys.test(key) && Array.isArray(value))?.[1];
  const lists = {
    ralph: listAt(/^(?:user.?)?stories$/i),
    taskmaster: listAt(/^tasks$/i),
    'feature-list': listAt(/^features$/i),
  };
  for (const [format, items] of Object.entries(lists)) {
    if (Array.isArray(items) && (format !== 'feature-list' || looksLikeStories(items, isAlone))) {
      return { format, items };
    }
  }

  const tags = Object.entries(data).flatMap(([tag, value]) =>
    isRecord(value) && Array.isArray(value.tasks) ? [{ tag, items: value.tasks as unknown[] }] : [],
  );
  const filled = tags.filter(({ items }) => items.length > 0);
  const chosen = filled.find(({ tag }) => tag === 'master') ?? filled[0] ?? tags[0];
  if (!chosen) return undefined;
  const others = filled
    .filter((each) => each !== chosen)
    .map(({ tag, items }) => `${tag} (${items.length})`)
    .join(', ');
  const notice = say(
    `Only the tag "${chosen.tag}" was read, not ${others}. To build another, give a file with that tag alone.`,
    `只读取了标签“${chosen.tag}”，未读取 ${others}。如需构建其他标签，请提供只含该标签的文件。`,
  );
  return { format: 'taskmaster', items: chosen.items, notices: others ? [at(name, notice)] : [] };
}

/**
 * Ralph's prd.json, Task Master's tasks.json, feature_list.json, a Beads export, or an array of
 * stories. `isAlone` says that no other document was given with it.
 */
export function readJsonList(name: string, text: string, isAlone: boolean): DraftList | undefined {
  const data = readJson(name, text);
  const beads = readBeads(name, data);
  if (beads) return beads;
  const found = findItems(
    name,
    Array.isArray(data) && data.length === 0 ? { stories: [] } : data,
    isAlone,
  );
  if (!found) return undefined;
  const { format, items, notices = [] } = found;
  if (items.length === 0) throw refusalAt(name, 'The list of stories is empty.', '故事列表为空。');
  const drafts = withIds(
    items.map((item, index) => draftOf(item, itemOf(name, index + 1), format)),
  );
  const { project, name: listName, title, description } = isRecord(data) ? data : ({} as Item);
  const ownTitle = [project, listName, title].find((each) => typeof each === 'string');
  return {
    format,
    title: ownTitle,
    summary: typeof description === 'string' ? description : undefined,
    drafts,
    declaresDependencies: drafts.some(hasDependencyField),
    notices,
  };
}
