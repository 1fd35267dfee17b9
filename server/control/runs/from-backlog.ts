import { oneAtATime } from '../../system/one-at-a-time';
import { localeOf, say } from '../../text/message';
import { Refusal } from '../../text/refusal';
import { firstSentence } from '../../text/sentence';
import type { Actor, Control } from '../core/control';
import { type BacklogEntry, chosenEntries } from '../memory/backlog';
import { newRunSchema, startRun } from './start-run';

const LONGEST_SUBJECT = 72;

const oneLine = (text: string): string => text.replace(/\s+/g, ' ');

/** A paragraph for each entry: a list would be taken for finished stories, and not be planned. */
function requestFor(entries: BacklogEntry[]): { title: string; text: string } {
  const locale = localeOf(entries.map(({ text }) => text));
  const paragraphs = entries.map(({ text, sources }) => {
    const works = new Set(sources.map(({ story, runTitle }) => story?.title ?? runTitle));
    const where = oneLine([...works].join('; '));
    const note = oneLine(text);
    return say(
      `${note} (Noted during the work on: ${where})`,
      `${note}（记录于“${where}”的工作中）`,
    )[locale];
  });
  // The title is also that of a pull request, and so of the commit that squashes it.
  const first = firstSentence(entries[0]?.text ?? '', LONGEST_SUBJECT).replace(/[.。]$/, '');
  const more = entries.length - 1;
  const title = say(`${more + 1} follow-ups: ${first}`, `${more + 1} 项后续工作：${first}`)[locale];
  return { title: more > 0 ? title : first, text: `${paragraphs.join('\n\n')}\n` };
}

/** Starts one run for these entries of the backlog. Two people cannot start the same one. */
export function startFromBacklog(
  control: Control,
  actor: Actor,
  { projectId, ids, baseBranch }: { projectId: string; ids: number[]; baseBranch?: string },
) {
  return oneAtATime(`backlog ${projectId}`, async () => {
    const entries = await chosenEntries(control, projectId, ids);
    const taken = entries.find(({ state }) => state === 'started');
    if (taken) {
      throw new Refusal(
        say(
          `Entry ${taken.id} is already being worked on, in the run "${taken.run?.title}".`,
          `条目 ${taken.id} 已在运行“${taken.run?.title}”中处理。`,
        ),
        'conflict',
      );
    }
    const { title, text } = requestFor(entries);
    const document = { name: 'follow-ups.md', base64: Buffer.from(text).toString('base64') };
    const request = newRunSchema.parse({ projectId, baseBranch, title, document, split: true });
    const started = await startRun(control, actor, request);
    await control.db.backlogEntry.updateMany({
      where: { id: { in: ids } },
      data: { takenBy: started.id, dismissed: false },
    });
    return started;
  });
}
