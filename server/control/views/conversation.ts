import type { Turn } from '../../model/run/turn';
import { storyStates, storyView } from '../../stories/progress';
import { asText } from '../../text/expressions/references';
import { clipped } from '../../text/sentence';
import type { Control } from '../core/control';
import { type LiveRun, loadRun, noSuchRun } from '../core/live-run';
import { runResult } from './result';

const MOST_TURNS = 20;
const LONGEST_ANSWER = 8000;

/** For a request that was no question, agents are told what became of it. */
function describeWork({ decision, snapshot, status, branch }: LiveRun): string {
  const stories = storyStates(decision.steps).map((story) => storyView(story, snapshot.state));
  const lines = stories.map((story) => `- ${story.title} (${story.status})`);
  return [`A run on the branch ${branch} (${status}).`, ...lines].join('\n');
}

/** A conversation up to and including one of a project's runs, for the run that follows it. */
export async function turnsThrough(
  control: Control,
  { projectId, runId }: { projectId: string; runId: string },
): Promise<Turn[]> {
  const run = await loadRun(control, runId);
  if (run.projectId !== projectId) throw noSuchRun(runId);
  const { context } = run.snapshot;
  const { result } = await runResult(control, runId);
  const turn = {
    runId,
    request: asText(context.input.request ?? context.run.title),
    answer: clipped(result || describeWork(run), LONGEST_ANSWER),
    isWork: !result,
  };
  return [...(run.origin.earlier ?? []), turn].slice(-MOST_TURNS);
}
