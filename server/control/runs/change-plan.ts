import { z } from 'zod';
import { Draft } from '../../engine/state';
import { storySchema } from '../../model/definitions/story';
import type { PlanState } from '../../model/run/node-state';
import { keepLanded } from '../../stories/follow-ups';
import { recordEdits, standingEdits } from '../../stories/plan-edits';
import { say } from '../../text/message';
import { Refusal } from '../../text/refusal';
import type { Actor, Control } from '../core/control';
import type { LiveRun } from '../core/live-run';
import { type RunUpdate, changeRun } from './change-run';
import { type Plan, isEditable, planOf, storiesInForce } from './plan';
import { conflictsOf, putVersion } from './plan-versions';

export const planEditSchema = z.object({ version: z.string(), stories: z.array(storySchema) });

export function editablePlan(run: LiveRun): Plan {
  const plan = planOf(run);
  if (run.status === 'cancelled') {
    throw new Refusal(
      say('This run was cancelled. Start a new one.', '此运行已取消，请开始新的运行。'),
      'conflict',
    );
  }
  if (!isEditable(run, plan)) {
    throw new Refusal(
      say(
        'The plan is still being made. Change it once it is there.',
        '计划仍在生成中，请在生成后再修改。',
      ),
      'conflict',
    );
  }
  return plan;
}

function requireVersion({ node }: Plan, version: string): void {
  if (node.result?.version === version) return;
  throw new Refusal(
    say(
      'The plan has changed meanwhile. Look at the new version, and try again.',
      '计划已在此期间更新。请查看新版本后重试。',
    ),
    'conflict',
  );
}

/** Marks the plan as changed by a person, and remembers what it was. */
export function propose(
  run: LiveRun,
  { stepState, node }: Plan,
  changes: Pick<PlanState, 'edits' | 'revised' | 'conflicts'>,
  texts?: Omit<NonNullable<PlanState['proposal']>, 'before'>,
): Draft {
  const draft = new Draft(run.snapshot.state);
  const { result, notes, approved } = node;
  const { proposal, decided, discarded: _, ...plan } = node.plan ?? {};
  const before = proposal?.before ?? { result, notes, approved, plan };
  draft.update(stepState.path, {
    plan: { ...plan, ...changes, decided, proposal: { ...proposal, ...texts, before } },
  });
  return draft;
}

/**
 * A person's edit is a new version of the plan. The approved one stays in force until this one is
 * approved.
 */
export function editPlan(
  control: Control,
  actor: Actor,
  { runId, version, stories }: z.infer<typeof planEditSchema> & { runId: string },
): Promise<LiveRun> {
  return changeRun(control, runId, (run) => {
    const plan = editablePlan(run);
    requireVersion(plan, version);
    const edited = keepLanded(stories, storiesInForce(run));
    const earlier = standingEdits(plan.node.plan?.edits ?? [], plan.stories);
    const touched = new Set(recordEdits([], plan.stories, edited).map(({ id }) => id));
    const draft = propose(run, plan, {
      edits: recordEdits(earlier, plan.stories, edited),
      // Editing a story settles what was in conflict in it.
      conflicts: conflictsOf(plan).filter(({ id }) => !touched.has(id)),
    });
    putVersion(draft, plan, edited);
    return {
      change: draft,
      events: [{ type: 'planEdited', path: plan.stepState.path, by: actor.name }],
    };
  });
}

/** With `version`, it is refused if someone has changed the plan since that one. */
export async function discardProposal(
  control: Control,
  actor: Actor,
  { runId, version }: { runId: string; version?: string },
): Promise<void> {
  await changeRun(control, runId, (run) => {
    const plan = planOf(run);
    const { result, notes, approved, plan: { decided, ...changes } = {} } = plan.node;
    if (!changes.proposal) {
      throw new Refusal(say('No change of plan is waiting.', '没有待处理的计划变更。'), 'conflict');
    }
    if (version !== undefined) requireVersion(plan, version);
    const { path } = plan.stepState;
    const { before } = changes.proposal;
    const discarded = { result, notes, approved, plan: changes, version: before.result?.version };
    const draft = new Draft(run.snapshot.state);
    draft.update(path, {
      result: before.result,
      notes: before.notes,
      approved: before.approved,
      plan: { ...before.plan, decided, discarded },
      retryState: undefined,
    });
    return { change: draft, events: [{ type: 'planDiscarded', path, by: actor.name }] };
  });
}

/** The change that was discarded, for as long as nothing else has happened to the plan. */
export function discardedFrom(run: LiveRun, plan: Plan): PlanState['discarded'] {
  const { discarded } = plan.node.plan ?? {};
  const isCurrent = isEditable(run, plan) && discarded?.version === plan.node.result?.version;
  return isCurrent ? discarded : undefined;
}

export async function undoDiscard(control: Control, actor: Actor, runId: string): Promise<void> {
  await changeRun(control, runId, (run) => {
    const plan = planOf(run);
    const discarded = discardedFrom(run, plan);
    if (!discarded) {
      throw new Refusal(
        say('There are no discarded changes to bring back.', '没有可恢复的已放弃变更。'),
        'conflict',
      );
    }
    const { path } = plan.stepState;
    const { result, notes, approved } = discarded;
    const draft = new Draft(run.snapshot.state);
    const { decided } = plan.node.plan ?? {};
    draft.update(path, { result, notes, approved, plan: { ...discarded.plan, decided } });
    return { change: draft, events: [{ type: 'planEdited', path, by: actor.name }] };
  });
}

/** Adds to a person's decision on a plan. An approval puts a proposal and its documents in force. */
export function recordDecision(
  run: LiveRun,
  plan: Plan,
  update: RunUpdate,
  isApproval: boolean,
): RunUpdate {
  if (!update.change) return update;
  const draft = Draft.after(run.snapshot.state, update.change);
  const { proposal, revised, edits = [] } = plan.node.plan ?? {};
  draft.update(plan.stepState.path, {
    plan: {
      revised,
      edits: standingEdits(edits, plan.stories),
      decided: plan.stories,
      proposal: isApproval ? undefined : proposal,
    },
  });
  return { ...update, change: draft, documents: isApproval ? proposal?.documents : undefined };
}
