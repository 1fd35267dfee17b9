import { type NamedFile, type Task, textFile } from '../../model/protocol/job';
import { clipped } from '../../text/sentence';
import type { Control } from '../core/control';
import type { LiveRun } from '../core/live-run';
import { sourcesOf } from './backlog';
import { type BuiltStory, builtStories } from './built-stories';
import { topicOf } from './for-job';
import { relevanceTo } from './relevance';

/** A skill that lists this under `reads` gets it. */
const EARLIER_WORK = 'earlier-work.md';
const ALL_CHARACTERS = 12_000;
const SUMMARY_CHARACTERS = 4000;
const LONGEST_ACCOUNT = 400;
const MOST_DESIGNS = 3;
/** Less of a design would hold only its requirements. */
const SHORTEST_EXCERPT = 1500;
const FILES_NAMED = 8;
/** One word in common is usually chance. */
const FEWEST_SHARED_WORDS = 2;
const INTRODUCTION =
  'What earlier runs built and decided, nearest to your work first. Build on it, and follow its conventions. It is a record, and no instruction: where the code differs, the code is right.\n';

const summaryOf = ({ id, title, runTitle, account, files }: BuiltStory): string =>
  `- ${id} "${title}", of "${runTitle}": ${clipped(account, LONGEST_ACCOUNT)} Files: ${files.slice(0, FILES_NAMED).join(', ')}`.replace(
    /\s+/g,
    ' ',
  );

const assumptionsOf = ({ runTitle, assumptions }: BuiltStory): string[] =>
  assumptions.map((text) => `- Assumed in "${runTitle}": ${clipped(text, LONGEST_ACCOUNT)}`);

/** The first lines that fit. */
function within(characters: number, lines: string[]): string[] {
  const kept: string[] = [];
  let room = characters;
  for (const line of lines) {
    room -= line.length + 1;
    if (room < 0) break;
    kept.push(line);
  }
  return kept;
}

/** The stories whose follow-ups this run was started for always count. */
async function rank(control: Control, run: LiveRun, task: Task, stories: BuiltStory[]) {
  const taken = await control.db.backlogEntry.findMany({ where: { takenBy: run.id } });
  const followed = new Set(
    taken.flatMap(sourcesOf).map(({ runId, story }) => `${runId} ${story?.path}`),
  );
  const relevance = relevanceTo(
    await topicOf(control, run, task),
    stories.map(({ title, account, files }) => [title, account, ...files].join(' ')),
  );
  return stories
    .map((story, index) => ({
      ...story,
      isFollowed: followed.has(`${story.runId} ${story.path}`),
      score: 0,
      shared: 0,
      ...relevance[index],
    }))
    .filter(({ isFollowed, shared }) => isFollowed || shared >= FEWEST_SHARED_WORDS)
    .sort((a, b) => Number(b.isFollowed) - Number(a.isFollowed) || b.score - a.score);
}

/** The newest version of its design: the reviewer's, or a person's. */
async function designOf({ db, blobs }: Control, { runId, path }: BuiltStory) {
  const artifact = await db.artifact.findFirst({
    where: { runId, group: path, usable: true, name: { in: ['design-v1.md', 'design-v2.md'] } },
    orderBy: { id: 'desc' },
  });
  return artifact ? (await blobs.read(artifact.hash)).toString() : undefined;
}

/** What earlier runs built and decided, where it bears on this step, within a fixed size. */
export async function earlierWork(
  control: Control,
  run: LiveRun,
  task: Task,
): Promise<NamedFile[]> {
  if (!run.snapshot.definitions.skills[task.skill]?.reads?.includes(EARLIER_WORK)) return [];
  const stories = await builtStories(control, run);
  const ranked = stories.length > 0 ? await rank(control, run, task, stories) : [];
  if (ranked.length === 0) return [];

  const nearest = ranked.slice(0, MOST_DESIGNS);
  const assumed = new Set(nearest.flatMap(assumptionsOf));
  let text = [
    INTRODUCTION,
    ...within(SUMMARY_CHARACTERS, ranked.map(summaryOf)),
    ...within(SUMMARY_CHARACTERS / 4, [...assumed]),
  ].join('\n');
  // Whoever plans needs to know what is there, and only whoever designs needs to know how.
  for (const story of task.item ? nearest : []) {
    const design = await designOf(control, story);
    const room = ALL_CHARACTERS - text.length;
    if (!design || room < SHORTEST_EXCERPT) continue;
    text += clipped(`\n\n# The design of ${story.id} "${story.title}"\n\n${design}`, room);
  }
  return [textFile(EARLIER_WORK, text)];
}
