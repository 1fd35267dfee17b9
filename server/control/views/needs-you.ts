import type { StepState } from '../../engine/step-state';
import { type Person, holdsRole, projectsOf } from '../../model/people/access';
import { type Review, mayDecide, waitsFor } from '../../model/people/review';
import { describeHold, endsByItself } from '../../model/run/hold';
import { ROOT, parentPath } from '../../model/run/step-path';
import { describeWait } from '../../model/run/wait';
import type { Prisma } from '../../store/generated/client';
import { storyStates, storyView } from '../../stories/progress';
import type { Message } from '../../text/message';
import type { Control } from '../core/control';
import { loadRun } from '../core/live-run';
import { type Remedy, remedyFor } from '../gates/retry';
import { decidersOf } from '../people/reviewers';
import { blockedSteps, requestView } from './run';

interface Place {
  runId: string;
  runTitle: string;
  project: { id: string; name: string };
  path: string;
  story?: { id: string; title: string; path: string };
}

export type Need = Place &
  (
    | { kind: 'request'; request: ReturnType<typeof requestView> }
    | { kind: 'blocked'; reason?: Message; remedy: Remedy }
    | { kind: 'held'; reason: Message }
  );

/** Every open request and blocked step in the runs that match, the oldest run first. */
export async function needsYou(
  control: Control,
  where: Prisma.RunWhereInput = {},
): Promise<Need[]> {
  const rows = await control.db.run.findMany({
    where: {
      ...where,
      trial: false,
      NOT: { project: { archived: true } },
      status: { notIn: ['done', 'cancelled'] },
    },
    orderBy: { createdAt: 'asc' },
    select: {
      id: true,
      title: true,
      project: { select: { id: true, name: true } },
      requests: { where: { status: 'open' }, orderBy: { createdAt: 'asc' } },
    },
  });
  const needs = rows.map(async ({ id, title, project, requests }): Promise<Need[]> => {
    const run = await loadRun(control, id);
    const stories = new Map(storyStates(run.decision.steps).map((story) => [story.path, story]));
    const storyAt = (path: string): StepState | undefined =>
      path === ROOT ? undefined : (stories.get(path) ?? storyAt(parentPath(path)));
    function place(path: string): Place {
      const stepState = storyAt(path);
      return {
        runId: id,
        runTitle: title,
        project,
        path,
        story: stepState && storyView(stepState, run.snapshot.state),
      };
    }
    return [
      ...requests.map((request) => ({
        ...place(request.path),
        kind: 'request' as const,
        request: requestView(run, request),
      })),
      ...blockedSteps(run).map((blocked) => ({
        ...place(blocked.path),
        kind: 'blocked' as const,
        reason: blocked.wait && describeWait(blocked.wait),
        remedy: remedyFor(run, blocked),
      })),
      ...run.decision.holds
        .filter((hold) => !endsByItself(hold))
        .map((hold) => ({ ...place(ROOT), kind: 'held' as const, reason: describeHold(hold) })),
    ];
  });
  return (await Promise.all(needs)).flat();
}

/** Too few of the project's people could approve it, so only an admin's override moves it. */
async function lacksReviewers({ db }: Control, projectId: string, review: Review) {
  const deciders = await decidersOf(db, projectId);
  return deciders.filter((person) => mayDecide(review, person)).length < review.needed;
}

/**
 * What this person can move: nothing where they only read, and no gate that is someone else's or
 * that they have approved, unless it is theirs to override.
 */
export async function needsOf(control: Control, person: Person): Promise<Need[]> {
  const needs = await needsYou(control, { projectId: { in: projectsOf(person, 'member') } });
  const own: Need[] = [];
  for (const need of needs) {
    const review = need.kind === 'request' ? need.request.review : undefined;
    const isTheirs =
      !review ||
      waitsFor(review, person) ||
      (holdsRole(person, need.project.id, 'admin') &&
        (await lacksReviewers(control, need.project.id, review)));
    if (isTheirs) own.push(need);
  }
  return own;
}
