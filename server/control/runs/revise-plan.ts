import type { Reading } from '../../intake/reading';
import type { Story } from '../../model/definitions/story';
import type { PlanConflict } from '../../model/run/node-state';
import { ROOT, lastSegment } from '../../model/run/step-path';
import { keepLanded } from '../../stories/follow-ups';
import { Quotable, passagesOf } from '../../stories/passages';
import { byId } from '../../stories/plan-change';
import { standingEdits, withoutEdits } from '../../stories/plan-edits';
import { mergeRevision } from '../../stories/plan-revision';
import { afterScaffold } from '../../stories/story';
import { identify, renamed } from '../../stories/story-identity';
import type { Actor, Control } from '../core/control';
import type { LiveRun } from '../core/live-run';
import { editablePlan, propose } from './change-plan';
import { changeRun } from './change-run';
import { type Uploads, documentInput, requireUploads, storeAttachments } from './documents';
import { type Plan, storiesInForce } from './plan';
import { conflictsOf, landedAnyway, putVersion } from './plan-versions';

const REVISED =
  'PRD.md is the new text, and PRD.previous.md the one that your last plan was made from. Change the plan only where they differ.';

/** The list that the plan was made from. After a document, that is the splitter's own. */
function sourceOf({ snapshot }: LiveRun, { node: { plan = {} }, stories }: Plan): Story[] {
  const { revised, edits = [] } = plan;
  const { input } = snapshot.context;
  const list = revised ? (revised.source ?? revised.listed) : (input.stories ?? input.listed);
  if (list) return list as Story[];
  // A list has no way to say these things, so its silence must not change them.
  return withoutEdits(stories, standingEdits(edits, stories)).flatMap((story) =>
    story.follows
      ? []
      : [
          {
            ...story,
            page: undefined,
            preserves: undefined,
            bug: undefined,
            size: undefined,
            files: undefined,
          },
        ],
  );
}

/** The plan merged with a new list, and that list under the plan's ids. */
function mergeList(run: LiveRun, plan: Plan, reading: Reading, list: Story[]) {
  const before = sourceOf(run, plan);
  const fromList = byId(before);
  const inForce = storiesInForce(run);
  const known = plan.node.plan?.revised?.listIds ?? {};
  const unnamed = new Set(reading.unnamed);
  const ids = identify(list, unnamed, {
    source: before,
    listIds: known,
    others: plan.stories.filter(({ id }) => !fromList.has(id)),
    used: [...run.snapshot.state.nodes.keys()].map(lastSegment),
  });
  const listed = renamed(list, ids);
  const needsScaffold = run.origin.blank && reading.declaresDependencies;
  const source = needsScaffold ? afterScaffold(listed, before) : listed;
  const prd = new Quotable(passagesOf(reading.text));
  const merged = mergeRevision({
    before,
    after: source,
    plan: plan.stories,
    landed: new Set(inForce.filter(({ landed }) => landed).map(({ story }) => story.id)),
    isUnfounded: (story) => prd.lacks(story),
  });
  const others = [...ids].filter(([own, id]) => own !== id && !unnamed.has(own));
  const renamings = others
    .filter(([own, id]) => known[id] !== own)
    .map(([other, id]): PlanConflict => ({ kind: 'renamed', id, other }));
  return {
    source,
    listIds: Object.fromEntries(others.map(([own, id]) => [id, own])),
    stories: keepLanded(merged.stories, inForce),
    conflicts: [...renamings, ...merged.conflicts, ...landedAnyway(run, merged.stories)],
  };
}

/**
 * A list is merged with the plan. If it has dependencies, that is the proposal; anything else goes
 * to the splitter.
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
  const { stories: standsAsItIs, listed: list = standsAsItIs } = documentInput(reading, false);
  await changeRun(control, runId, (run) => {
    const plan = editablePlan(run);
    const { path } = plan.stepState;
    const { edits = [], proposal } = plan.node.plan ?? {};
    const { source, listIds, stories, conflicts } =
      (list && mergeList(run, plan, reading, list)) ?? {};
    const documents = new Map([...run.documents, ...files].map((file) => [file.name, file]));
    const draft = propose(
      run,
      plan,
      {
        revised: { source, listIds, listed: stories, intake: { format, notices } },
        edits: standingEdits(edits, stories ?? plan.stories),
        conflicts: [...conflictsOf(plan), ...(conflicts ?? [])],
      },
      {
        documents: [...documents.values()],
        previous: proposal?.documents?.find(({ name }) => name === 'PRD.md'),
      },
    );
    if (stories && standsAsItIs) putVersion(draft, plan, stories);
    else {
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
