import { stepNodes } from '../../engine/state';
import { isSettled } from '../../engine/step-state';
import type { Spend } from '../../model/settings/limits';
import { storyStates } from '../../stories/progress';
import type { Control } from '../core/control';
import { type LiveRun, loadRun } from '../core/live-run';
import { UNDER_WAY, withDebts } from '../core/spending';
import { findPlan } from '../runs/plan';

/** An assumption, not a measurement. It serves until the project has landed stories of its own. */
const ASSUMED_PER_STORY: Spend = { usd: 4, tokens: 500_000 };
const RUNS_CONSULTED = 5;

/** Those of a plan that waits for approval, or else of the plan in force. */
function storiesLeft(run: LiveRun): number {
  const { decision } = run;
  const current = storyStates(decision.steps);
  const plan = findPlan(run);
  const proposed = plan?.stepState.status === 'gate' ? plan.stories : undefined;
  if (!proposed) return current.filter((story) => !isSettled(story)).length;
  const settled = new Set(current.filter(isSettled).map(({ item }) => item?.id));
  return proposed.filter((story) => !story.done && !settled.has(story.id)).length;
}

async function landedSpends(control: Control, projectId: string): Promise<Spend[]> {
  const recent = await control.db.run.findMany({
    where: { projectId, trial: false },
    orderBy: { createdAt: 'desc' },
    take: RUNS_CONSULTED,
    select: { id: true },
  });
  const runs = await Promise.all(recent.map(({ id }) => loadRun(control, id)));
  return runs.flatMap(({ snapshot }) =>
    [...stepNodes(snapshot.state).values()].flatMap(({ landed, spent }) =>
      landed && spent ? [spent] : [],
    ),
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
  const stories = storiesLeft(run);
  const total = (unit: keyof Spend): number => {
    const known = samples.map((sample) => sample[unit]).filter(Boolean);
    return (
      spent[unit] +
      stories *
        (known.length > 0
          ? known.reduce((sum, each) => sum + each) / known.length
          : ASSUMED_PER_STORY[unit])
    );
  };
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
