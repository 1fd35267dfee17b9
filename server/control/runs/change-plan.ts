import { z } from 'zod';
import { Draft } from '../../engine/state';
import { type Story, storySchema } from '../../model/definitions/story';
import type { PlanState } from '../../model/run/node-state';
import { ROOT } from '../../model/run/step-path';
import { byId, keepLanded } from '../../stories/plan-change';
import { keepEdits, recordEdits } from '../../stories/plan-edits';
import { findPlanFault } from '../../stories/story';
import { newId } from '../../system/tokens';
import { say } from '../../text/message';
import { Refusal } from '../../text/refusal';
import type { Actor, Control } from '../core/control';
import type { LiveRun } from '../core/live-run';
import { type RunUpdate, changeRun } from './change-run';
import { type Uploads, documentInput, requireUploads, storeAttachments } from './documents';
import { type Plan, isEditable, planOf, storiesInForce } from './plan';

export const planEditSchema = z.object({ version: z.string(), stories: z.array(storySchema) });

const REVISED =
  'PRD.md is the new text, and PRD.previous.md the one that your last plan was made from. Change the plan only where they differ.';

function editablePlan(run: LiveRun): Plan {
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

/** Marks the plan as changed by a person, and remembers what it was. */
function propose(
  run: LiveRun,
  { stepState, node }: Plan,
  changes: Omit<PlanState, 'proposal'>,
  documents = node.plan?.proposal?.documents,
): Draft {
  const draft = new Draft(run.snapshot.state);
  const { result, notes, approved, plan } = node;
  draft.update(stepState.path, {
    plan: {
      ...plan,
      ...changes,
      proposal: { before: plan?.proposal?.before ?? { result, notes, approved, plan }, documents },
    },
  });
  return draft;
}

function putVersion(
  draft: Draft,
  { stepState, node, field, outputs }: Plan,
  stories: Story[],
): string {
  const fault = findPlanFault(stories);
  if (fault) throw new Refusal(fault);
  const version = newId();
  draft.update(stepState.path, {
    result: {
      version,
      inputs: node.result?.inputs ?? '',
      verdict: { kind: 'passed', outputs: { ...outputs, [field]: stories } },
    },
  });
  return version;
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
    if (plan.stepState.version !== version) {
      throw new Refusal(
        say(
          'The plan has changed meanwhile. Make your edit again, on the new version.',
          '计划已在此期间更新。请在新版本上重新修改。',
        ),
        'conflict',
      );
    }
    const edited = keepLanded(stories, storiesInForce(run));
    const draft = propose(run, plan, {
      edits: recordEdits(plan.node.plan?.edits ?? [], plan.stories, edited),
    });
    putVersion(draft, plan, edited);
    return {
      change: draft,
      events: [{ type: 'planEdited', path: plan.stepState.path, by: actor.name }],
    };
  });
}

/**
 * A list with dependencies becomes the proposal as it stands. Anything else goes to the splitter.
 */
export async function revisePlan(
  control: Control,
  actor: Actor,
  { runId, ...uploads }: Uploads & { runId: string },
) {
  const reading = await requireUploads(uploads);
  const files = [
    await control.blobs.put('PRD.md', Buffer.from(reading.text)),
    ...(await storeAttachments(control, reading)),
  ];
  const { format, notices } = reading;
  await changeRun(control, runId, (run) => {
    const plan = editablePlan(run);
    const { path } = plan.stepState;
    const { stories, listed = stories } = documentInput(reading, run.origin.blank);
    const documents = [
      ...new Map([...run.documents, ...files].map((file) => [file.name, file])).values(),
    ];
    const draft = propose(
      run,
      plan,
      { revised: { listed, intake: { format, notices } } },
      documents,
    );
    if (stories) {
      // A list has no way to say these two things, so its silence changes neither.
      const old = byId(plan.stories);
      const marked = stories.map((story) => ({
        ...story,
        page: old.get(story.id)?.page,
        preserves: old.get(story.id)?.preserves,
      }));
      putVersion(
        draft,
        plan,
        keepLanded(keepEdits(marked, plan.node.plan?.edits ?? []), storiesInForce(run)),
      );
    } else {
      draft.addNote(path, {
        kind: 'revision',
        from: path,
        text: REVISED,
        round: draft.round(ROOT),
      });
    }
    return { change: draft, events: [{ type: 'planRevised', path, by: actor.name }] };
  });
  return { notices };
}

export async function discardProposal(
  control: Control,
  actor: Actor,
  runId: string,
): Promise<void> {
  await changeRun(control, runId, (run) => {
    const { node, stepState } = planOf(run);
    if (!node.plan?.proposal) {
      throw new Refusal(say('No change of plan is waiting.', '没有待处理的计划变更。'), 'conflict');
    }
    const draft = new Draft(run.snapshot.state);
    const { result, notes, approved, plan } = node.plan.proposal.before;
    draft.update(stepState.path, { result, notes, approved, plan, retryState: undefined });
    return {
      change: draft,
      events: [{ type: 'planDiscarded', path: stepState.path, by: actor.name }],
    };
  });
}

/**
 * Adds to the approval of a plan. Stories may have landed while it waited, and they too must stay.
 */
export function putInForce(run: LiveRun, plan: Plan, approval: RunUpdate): RunUpdate {
  if (!approval.change) return approval;
  const draft = Draft.after(run.snapshot.state, approval.change);
  const { path } = plan.stepState;
  const { proposal, ...rest } = plan.node.plan ?? {};
  const inForce = storiesInForce(run);
  if (inForce.some(({ landed }) => landed)) {
    draft.update(path, { approved: putVersion(draft, plan, keepLanded(plan.stories, inForce)) });
  }
  if (proposal) draft.update(path, { plan: rest });
  return { ...approval, change: draft, documents: proposal?.documents };
}
