import { type Values, isRecord } from '../../text/expressions/references';
import { type Message, say } from '../../text/message';
import { at, itemOf } from '../location';
import { type Draft, type DraftList, withIds } from './draft';
import { splitCriteria } from './vocabulary';

const textOf = (value: unknown): string => String(value ?? '').trim();

function linked({ dependencies }: Values, type: string): string[] {
  return (Array.isArray(dependencies) ? dependencies : [])
    .filter(isRecord)
    .filter((link) => link.type === type)
    .map((link) => textOf(link.depends_on_id));
}

/** A Beads export. To wait for an epic is to wait for what is in it, and so does all that is in it. */
export function readBeads(name: string, data: unknown): DraftList | undefined {
  const issues = Array.isArray(data) ? data.filter(isRecord) : [];
  if (!issues.some((issue) => 'issue_type' in issue && 'title' in issue)) return undefined;
  const isEpic = (issue: Values): boolean => issue.issue_type === 'epic';
  const epics = new Map(issues.filter(isEpic).map((epic) => [textOf(epic.id), epic]));
  const children = Map.groupBy(issues, (issue) => linked(issue, 'parent-child')[0]);

  function blockersOf(issue: Values): string[] {
    const holders = new Set([issue]);
    for (const holder of holders) {
      for (const id of linked(holder, 'parent-child')) holders.add(epics.get(id) ?? issue);
    }
    const blockers = new Set([...holders].flatMap((holder) => linked(holder, 'blocks')));
    for (const id of blockers) {
      for (const child of (epics.has(id) && children.get(id)) || []) blockers.add(textOf(child.id));
    }
    return [...blockers].filter((id) => !epics.has(id) && id !== issue.id);
  }

  const drafts: Draft[] = [];
  const notices: Message[] = [];
  for (const [index, issue] of issues.entries()) {
    const place = itemOf(name, index + 1);
    const title = textOf(issue.title).replace(/\s+/g, ' ');
    if (isEpic(issue)) {
      notices.push(
        at(place, say(`"${title}" is an epic, and not a story.`, `“${title}”是史诗，不作为故事。`)),
      );
      continue;
    }
    drafts.push({
      id: textOf(issue.id),
      title,
      description: [issue.description, issue.design, issue.notes]
        .map(textOf)
        .filter(Boolean)
        .join('\n\n'),
      criteria: splitCriteria(textOf(issue.acceptance_criteria)),
      // Beads counts from 0.
      priority: textOf(issue.priority).replace(/^\d/, 'P$&'),
      status: textOf(issue.status),
      dependsOn: blockersOf(issue),
      place,
    });
  }
  return { format: 'beads', drafts: withIds(drafts), declaresDependencies: true, notices };
}
