import { criteriaOf, storyStates, storyView } from '../../../stories/progress';
import type { Control } from '../../core/control';
import { type LiveRun, loadRun } from '../../core/live-run';
import { type Setback, setbacksOf } from '../setbacks';
import { attemptFacts } from './facts';
import { type AttemptFact, breakDown, knownSum } from './score';

const RUNS_CHARTED = 50;
const EXAMPLES = 5;

const usedBy = (attempts: AttemptFact[]) => ({
  tokens: knownSum(attempts.map(({ tokens }) => tokens)),
  costUsd: knownSum(attempts.map(({ costUsd }) => costUsd)),
});

const storyPathOf = ({ path }: AttemptFact): string => path.split('/', 2).join('/');

/** A story that never began has no rounds, and only one that is done has proven criteria. */
function figuresOfStories({ decision, snapshot }: LiveRun, attempts: AttemptFact[]) {
  const byStory = Map.groupBy(attempts, storyPathOf);
  return storyStates(decision.steps).map((stepState) => {
    const { id, path, title, status, rounds } = storyView(stepState, snapshot.state);
    const own = byStory.get(path) ?? [];
    const proven = status === 'done' ? criteriaOf(stepState).filter(({ proof }) => proof) : [];
    return {
      id,
      path,
      title,
      status,
      rounds: own.length > 0 ? rounds : null,
      criteria: proven.length,
      tested: proven.filter(({ proof }) => proof === 'tested').length,
      ...usedBy(own),
    };
  });
}

export const storyFigures = async (control: Control, runId: string) =>
  figuresOfStories(await loadRun(control, runId), await attemptFacts(control, runId));

function figuresOfRun(run: LiveRun, attempts: AttemptFact[]) {
  const stories = figuresOfStories(run, attempts);
  const rounds = stories.flatMap((story) => story.rounds ?? []);
  const total = (field: 'criteria' | 'tested'): number =>
    knownSum(stories.map((story) => story[field])) ?? 0;
  return {
    stories: stories.length,
    done: stories.filter(({ status }) => status === 'done').length,
    /** For each story that began, on average. */
    rounds: rounds.length > 0 ? (knownSum(rounds) ?? 0) / rounds.length : null,
    criteria: total('criteria'),
    tested: total('tested'),
    ...usedBy(attempts),
  };
}

/** By the step that failed them, most first. `failures` are newest first. */
const whyRoundsFail = (failures: (Setback & { runId: string })[]) =>
  [...Map.groupBy(failures, ({ step }) => step.en).values()]
    .flatMap((own) =>
      own
        .slice(0, 1)
        .map(({ step }) => ({ step, count: own.length, latest: own.slice(0, EXAMPLES) })),
    )
    .toSorted((a, b) => b.count - a.count);

/** Counts and sums over a project's latest runs, each of which its run's pages bear out. */
export async function projectInsight(control: Control, projectId: string) {
  const rows = await control.db.run.findMany({
    where: { projectId, trial: false },
    orderBy: { createdAt: 'desc' },
    take: RUNS_CHARTED,
    select: { id: true, title: true, status: true },
  });
  const runs = await Array.fromAsync(rows, async (row) => {
    const attempts = await attemptFacts(control, row.id);
    const failures = (await setbacksOf(control, row.id))
      .filter(({ isError }) => !isError)
      .map((setback) => ({ ...setback, runId: row.id }))
      .toReversed();
    const run = await loadRun(control, row.id);
    const skills = Object.values(run.snapshot.definitions.skills);
    return { attempts, failures, skills, row: { ...row, ...figuresOfRun(run, attempts) } };
  });
  const attempts = runs.flatMap((run) => run.attempts);
  return {
    runs: runs.map(({ row }) => row),
    failures: whyRoundsFail(runs.flatMap((run) => run.failures)),
    /** By the name of each role that has one. */
    titles: Object.fromEntries(
      runs.flatMap(({ skills }) =>
        skills.flatMap(({ name, title }) => (title ? [[name, title] as const] : [])),
      ),
    ),
    by: {
      role: breakDown(attempts, 'role'),
      model: breakDown(attempts, 'model'),
      prompt: breakDown(attempts, 'prompt'),
    },
  };
}
