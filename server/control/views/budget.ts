import { nodesOf } from '../../engine/state';
import { isSettled } from '../../engine/step-state';
import type { Spend } from '../../model/settings/limits';
import { storyStates } from '../../stories/progress';
import { pluck } from '../../text/expressions/references';
import type { Control } from '../core/control';
import { type LiveRun, loadRun } from '../core/live-run';
import { UNDER_WAY, withDebts } from '../core/spending';
import { findPlan } from '../runs/plan';

type Route = 'small' | 'designed';

/** Assumptions, not measurements. Each serves until the project has landed such stories itself. */
const ASSUMED: Record<Route, Spend> = {
  small: { usd: 2, tokens: 250_000 },
  designed: { usd: 4, tokens: 500_000 },
};
/** The plan gate's estimate comes from this many of the project's latest runs. */
const RUNS_CONSULTED = 5;

const routeOf = (story: unknown): Route =>
  pluck(story, ['size']) === 'small' ? 'small' : 'designed';

/** Of the stories left in a plan that waits for approval, or else in the plan in force. */
function routesLeft(run: LiveRun): Route[] {
  const current = storyStates(run.decision.steps);
  const plan = findPlan(run);
  const proposed = plan?.stepState.status === 'gate' ? plan.stories : undefined;
  if (!proposed) {
    return current.filter((story) => !isSettled(story)).map(({ item }) => routeOf(item?.value));
  }
  const settled = new Set(current.filter(isSettled).map(({ item }) => item?.id));
  return proposed.filter((story) => !story.done && !settled.has(story.id)).map(routeOf);
}

async function landedSpends(
  control: Control,
  projectId: string,
): Promise<(Spend & { route: Route })[]> {
  const recent = await control.db.run.findMany({
    where: { projectId, trial: false },
    orderBy: { createdAt: 'desc' },
    take: RUNS_CONSULTED,
    select: { id: true },
  });
  const runs = await Promise.all(recent.map(({ id }) => loadRun(control, id)));
  return runs.flatMap(({ snapshot, decision }) =>
    storyStates(decision.steps).flatMap(({ path, item }) => {
      const { landed, spent } = nodesOf(snapshot.state).item(path);
      return landed && spent ? [{ ...spent, route: routeOf(item?.value) }] : [];
    }),
  );
}

/**
 * `usd` is null where agents have worked and none has named a price. `samples` is 0 while the
 * estimate rests on an assumption.
 */
export async function budgetView(control: Control, runId: string) {
  const run = await loadRun(control, runId);
  const [samples, attempts] = await Promise.all([
    landedSpends(control, run.projectId),
    control.db.attempt.aggregate({
      where: { runId, pool: 'agent', status: 'ended' },
      _count: { _all: true, costUsd: true, inputTokens: true },
    }),
  ]);
  const { draft } = await withDebts(control.db, run, UNDER_WAY);
  const spent = draft.run.spent ?? { usd: 0, tokens: 0 };
  const routes = routesLeft(run);
  const stories = routes.length;
  const usual = (route: Route, unit: keyof Spend): number => {
    const known = samples.flatMap((sample) => (sample.route === route && sample[unit]) || []);
    return known.length > 0
      ? known.reduce((sum, each) => sum + each) / known.length
      : ASSUMED[route][unit];
  };
  const total = (unit: keyof Spend): number =>
    [...Map.groupBy(routes, (route) => route)].reduce(
      (sum, [route, { length }]) => sum + length * usual(route, unit),
      spent[unit],
    );
  const { _all: ended, costUsd: priced, inputTokens: counted } = attempts._count;
  return {
    budget: run.snapshot.settings.budget,
    spent: {
      usd: ended > 0 && priced === 0 ? null : spent.usd,
      tokens: ended > 0 && counted === 0 ? null : spent.tokens,
    },
    estimate:
      stories > 0
        ? {
            usd: total('usd'),
            tokens: Math.round(total('tokens')),
            stories,
            samples: samples.filter(({ usd }) => usd > 0).length,
          }
        : undefined,
  };
}
