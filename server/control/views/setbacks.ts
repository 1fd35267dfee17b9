import type { ErrorKind, Outcome } from '../../model/run/outcome';
import { lastSegment, pathAndAncestors } from '../../model/run/step-path';
import { storyStates, storyView } from '../../stories/progress';
import { whyFailed } from '../../stories/why-failed';
import { type Message, verbatim } from '../../text/message';
import type { Control } from '../core/control';
import { loadRun } from '../core/live-run';
import { titlesIn } from './titles';

/** These endings are no fault: a person stepped in, or other work came first. */
const UNTROUBLED: (Outcome['kind'] | ErrorKind)[] = [
  'passed',
  'asked',
  'stopped',
  'premature',
  'outdated',
];

/** Each attempt that failed or broke off, oldest first, and what has become of its work since. */
export async function setbacksOf(control: Control, runId: string) {
  const { decision, snapshot, status } = await loadRun(control, runId);
  const attempts = await control.db.attempt.findMany({
    where: { runId, status: 'ended', ending: { notIn: UNTROUBLED } },
    orderBy: { createdAt: 'asc' },
    select: { id: true, path: true, round: true, outcome: true },
  });
  const titles = titlesIn(snapshot.definitions).steps;
  const stories = new Map(storyStates(decision.steps).map((story) => [story.path, story]));
  return attempts.map(({ id, path, round, outcome: stored }) => {
    const outcome = stored as unknown as Extract<Outcome, { reason: Message }>;
    const story = pathAndAncestors(path)
      .map((each) => stories.get(each))
      .find(Boolean);
    const top = decision.steps.find((step) => pathAndAncestors(path).includes(step.path));
    const view = story && storyView(story, snapshot.state);
    return {
      attemptId: id,
      path,
      round,
      step: titles[lastSegment(path)] ?? verbatim(lastSegment(path)),
      story: view && { id: view.id, title: view.title, path: view.path },
      /** It gave no verdict, and cost no round. */
      isError: outcome.kind !== 'failed',
      why: whyFailed(outcome),
      isMended:
        status === 'done' ? story?.status !== 'skipped' : (story ?? top)?.status === 'passed',
    };
  });
}
export type Setback = Awaited<ReturnType<typeof setbacksOf>>[number];

/** The newest setback of each story or step, with how many it has had. Open ones come first. */
export function troublesIn(setbacks: Setback[]) {
  const places = Map.groupBy(setbacks.toReversed(), ({ story, path }) => story?.path ?? path);
  return [...places.values()]
    .flatMap((own) => own.slice(0, 1).map((newest) => ({ ...newest, count: own.length })))
    .toSorted((a, b) => Number(a.isMended) - Number(b.isMended));
}
