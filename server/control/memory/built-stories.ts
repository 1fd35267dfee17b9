import { storySchema } from '../../model/definitions/story';
import { storyStates } from '../../stories/progress';
import { asText, pluck } from '../../text/expressions/references';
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

/** Reading 30 runs for each designer would show, and they do not change while a run works. */
const readFor = new WeakMap<LiveRun['origin'], Promise<BuiltStory[]>>();

const given = (outputs: unknown[], field: string): string[] =>
  outputs.flatMap((each) => [pluck(each, [field]) ?? []].flat().map(asText));

/** `present` are the files that are there now. */
function storiesOf(run: LiveRun, runTitle: string, present: Set<string>): BuiltStory[] {
  const { steps } = run.decision;
  const ofRun = steps.filter(({ children }) => !children).map(({ outputs }) => outputs);
  const assumptions = given(ofRun, 'assumptions');
  return storyStates(steps).flatMap(({ path, item, status, outputs }) => {
    const story = storySchema.safeParse(item?.value).data;
    if (!story || story.done || status !== 'passed') return [];
    const ofStory = Object.values(outputs ?? {});
    const changed = new Set(given(ofStory, 'changed'));
    // Work that was never merged, or was reverted, would mislead.
    if (changed.size > 0 && 2 * changed.intersection(present).size <= changed.size) return [];
    const { id, title, description } = story;
    const account = given(ofStory, 'built').at(-1) ?? description;
    const files = [...changed.union(new Set(given(ofStory, 'files'))).intersection(present)];
    return [{ runId: run.id, runTitle, path, id, title, account, files, assumptions }];
  });
}

async function read(control: Control, run: LiveRun): Promise<BuiltStory[]> {
  const earlier = await control.db.run.findMany({
    where: { projectId: run.projectId, status: 'done', trial: false, id: { not: run.id } },
    select: { id: true, title: true },
    orderBy: { createdAt: 'desc' },
    take: RUNS_READ,
  });
  if (earlier.length === 0) return [];
  const repository = control.repositoryOf(run.projectId);
  const present = new Set(await repository.listFiles(run.origin.startCommit));
  const stories: BuiltStory[] = [];
  for (const { id, title } of earlier) {
    // A run that is damaged, or was just deleted, must not hold this one up.
    const loaded = await loadRun(control, id).catch(() => undefined);
    if (loaded) stories.push(...storiesOf(loaded, title, present));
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
