import { Draft } from '../../engine/state';
import type { Story } from '../../model/definitions/story';
import type { PlanConflict } from '../../model/run/node-state';
import { keepLanded } from '../../stories/follow-ups';
import { byId, comparePlans } from '../../stories/plan-change';
import { overruledEdits } from '../../stories/plan-edits';
import { findPlanFault } from '../../stories/story';
import { newId } from '../../system/tokens';
import { Refusal } from '../../text/refusal';
import type { LiveRun } from '../core/live-run';
import { type Plan, findPlan, storiesInForce } from './plan';

export function putVersion(
  draft: Draft,
  { stepState, node, field, outputs }: Plan,
  stories: Story[],
): void {
  const fault = findPlanFault(stories);
  if (fault) throw new Refusal(fault);
  draft.update(stepState.path, {
    result: {
      version: newId(),
      inputs: node.result?.inputs ?? '',
      verdict: { kind: 'passed', outputs: { ...outputs, [field]: stories } },
    },
  });
}

/** Those that merges have reported, and the edits that the splitter has overruled since. */
export function conflictsOf({ node: { plan = {} }, stories }: Plan): PlanConflict[] {
  if (stories.length === 0) return [];
  return [...(plan.conflicts ?? []), ...overruledEdits(plan.edits ?? [], stories)];
}

/** The landed stories that `stories` leaves out, and that the plan has all the same. */
export function landedAnyway(run: LiveRun, stories: Story[]): PlanConflict[] {
  const ids = byId(stories);
  return storiesInForce(run)
    .filter(({ story, landed }) => landed && !story.done && !story.follows && !ids.has(story.id))
    .map(({ story }) => ({ kind: 'landed', id: story.id }));
}

/**
 * A story may land while a change to it waits at the gate. The change then becomes a new version
 * that says so, and an approval of the old one is refused: what is built is what was on screen.
 */
export function catchUpWithLandings(run: LiveRun): Draft | undefined {
  const plan = findPlan(run);
  if (plan?.stepState.status !== 'gate') return undefined;
  const inForce = storiesInForce(run);
  if (!inForce.some(({ landed }) => landed)) return undefined;
  const stories = keepLanded(plan.stories, inForce);
  const asIfUnlanded = plan.stories.map((story) => ({ story, landed: false }));
  const { added, changed } = comparePlans(asIfUnlanded, stories);
  if (added.length + changed.length === 0 || findPlanFault(stories)) return undefined;
  const draft = new Draft(run.snapshot.state);
  const { edits = [], conflicts = [], ...rest } = plan.node.plan ?? {};
  const overtaken = new Set([...added, ...changed]);
  draft.update(plan.stepState.path, {
    plan: {
      ...rest,
      edits: edits.filter(({ id }) => !overtaken.has(id)),
      conflicts: [...conflicts, ...landedAnyway(run, plan.stories)],
    },
  });
  putVersion(draft, plan, stories);
  return draft;
}
