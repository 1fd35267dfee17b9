import { listChanges } from '../../git/changes';
import { storySchema } from '../../model/definitions/story';
import type { Origin } from '../../model/protocol/job';
import { textsGiven } from '../../stories/given-outputs';
import { storyStates } from '../../stories/progress';
import type { Control } from '../core/control';
import { type LiveRun, loadRun } from '../core/live-run';

/** A story that an earlier run delivered. */
export interface BuiltStory {
  runId: string;
  runTitle: string;
  path: string;
  id: string;
  title: string;
  account: string;
  files: string[];
  /** What the plan of its run took for granted. */
  assumptions: string[];
}

const RUNS_READ = 30;
const RUNS_LISTED = 1000;

/** Reading 30 runs for each designer would show, and they do not change while a run works. */
const readFor = new WeakMap<LiveRun['origin'], Promise<BuiltStory[]>>();

interface FilesNow {
  present: Set<string>;
  /** Those of them that are not as they were when the earlier run started. */
  altered: Set<string>;
}

function storiesOf(run: LiveRun, runTitle: string, { present, altered }: FilesNow): BuiltStory[] {
  const { steps } = run.decision;
  const ofRun = steps.filter(({ children }) => !children).map(({ outputs }) => outputs);
  const assumptions = textsGiven(ofRun, 'assumptions');
  return storyStates(steps).flatMap(({ path, item, status, outputs }) => {
    const story = storySchema.safeParse(item?.value).data;
    if (!story || story.done || status !== 'passed') return [];
    const ofStory = outputs ?? {};
    const changed = new Set(textsGiven(ofStory, 'changed'));
    // Work that was never merged, or was reverted, would mislead.
    if (changed.size > 0 && 2 * changed.intersection(altered).size <= changed.size) return [];
    const { id, title, description } = story;
    const account = textsGiven(ofStory, 'built').at(-1) ?? description;
    const files = [...changed.union(new Set(textsGiven(ofStory, 'files'))).intersection(present)];
    return [{ runId: run.id, runTitle, path, id, title, account, files, assumptions }];
  });
}

/** Newest first. A run that changed nothing, as for a question, does not count. */
async function runsThatBuilt({ db }: Control, { id, projectId }: LiveRun) {
  const finished = await db.run.findMany({
    where: { projectId, status: 'done', trial: false, id: { not: id } },
    select: { id: true, title: true, head: true, origin: true },
    orderBy: { createdAt: 'desc' },
    take: RUNS_LISTED,
  });
  return finished
    .filter(({ head, origin }) => head !== (origin as unknown as Origin).startCommit)
    .slice(0, RUNS_READ);
}

async function read(control: Control, run: LiveRun): Promise<BuiltStory[]> {
  const earlier = await runsThatBuilt(control, run);
  if (earlier.length === 0) return [];
  const repository = control.repositoryOf(run.projectId);
  const { startCommit } = run.origin;
  const present = new Set(await repository.listFiles(startCommit));
  const stories: BuiltStory[] = [];
  for (const { id, title } of earlier) {
    // A run that is damaged, or was just deleted, must not hold this one up.
    const loaded = await loadRun(control, id).catch(() => undefined);
    if (!loaded) continue;
    const altered = await listChanges(repository, loaded.origin.startCommit, startCommit).then(
      (changes) => new Set(changes.filter(({ after }) => after).map(({ path }) => path)),
      // Git may have let go of so old a commit.
      () => present,
    );
    stories.push(...storiesOf(loaded, title, { present, altered }));
  }
  return stories;
}

/** What the project's latest runs built, as far as it is in the code that `run` started from. */
export async function builtStories(control: Control, run: LiveRun): Promise<BuiltStory[]> {
  try {
    return await readFor.getOrInsertComputed(run.origin, () => read(control, run));
  } catch (error) {
    readFor.delete(run.origin);
    throw error;
  }
}
