import { z } from 'zod';
import type { StoredFile } from '../../store/blobs';
import { passagesOf } from '../../stories/passages';
import { comparePlans } from '../../stories/plan-change';
import { describeConflict } from '../../stories/plan-conflicts';
import { criteriaOf, storyView } from '../../stories/progress';
import { messageSchema } from '../../text/message-schema';
import type { Control } from '../core/control';
import { type LiveRun, loadRun } from '../core/live-run';
import { discardedFrom } from '../runs/change-plan';
import { findPlan, isEditable, planOf, storiesInForce } from '../runs/plan';
import { conflictsOf } from '../runs/plan-versions';
import { asDelivered } from './as-delivered';

const texts = z.array(z.string()).catch([]);
const intakeSchema = z
  .object({ format: z.string(), notices: z.array(messageSchema) })
  .catch({ format: 'prose', notices: [] });

const prdAmong = (documents: StoredFile[]): string | undefined =>
  documents.find(({ name }) => name === 'PRD.md')?.hash;

/** The run's documents, and those of a revision that waits. */
export const knownDocuments = (run: LiveRun): StoredFile[] => [
  ...run.documents,
  ...(findPlan(run)?.node.plan?.proposal?.documents ?? []),
];

export function planView(run: LiveRun) {
  const plan = planOf(run);
  const { stepState, node, outputs, stories } = plan;
  const inForce = storiesInForce(run);
  const change =
    stepState.status === 'gate' && inForce.length > 0 ? comparePlans(inForce, stories) : undefined;
  const differing = new Set([...(change?.changed ?? []), ...(change?.dropped ?? [])]);
  return {
    path: stepState.path,
    status: stepState.status,
    version: stepState.version,
    editable: isEditable(run, plan),
    canDiscard: node.plan?.proposal !== undefined,
    canUndoDiscard: discardedFrom(run, plan) !== undefined,
    stories,
    conflicts: conflictsOf(plan).map((each) => ({ ...each, text: describeConflict(each) })),
    /** The stories that a person last approved or sent back. */
    decided: stepState.status === 'gate' ? node.plan?.decided : undefined,
    landed: inForce.filter(({ landed }) => landed).map(({ story }) => story.id),
    change,
    /** The stories that are changed or dropped, as they are now. */
    former: inForce.map(({ story }) => story).filter(({ id }) => differing.has(id)),
    questions: texts.parse(outputs.questions),
    assumptions: texts.parse(outputs.assumptions),
    notes: z.string().catch('').parse(outputs.notes),
    prd: prdAmong(node.plan?.proposal?.documents ?? run.documents),
    ...intakeSchema.parse(node.plan?.revised?.intake ?? run.snapshot.context.input.intake),
  };
}

/** One version of the PRD, cut into what can be cited. */
export async function prdPassages(control: Control, runId: string, hash: string) {
  const documents = knownDocuments(await loadRun(control, runId));
  const text = documents.some((file) => file.hash === hash)
    ? (await control.blobs.read(hash)).toString()
    : '';
  return {
    passages: passagesOf(text),
    attachments: documents
      .filter(({ name }) => name.includes('/'))
      .map(({ name, hash: id }) => ({ name, id })),
  };
}

/** For each story in force: what it cites, the evidence for each criterion, and its commit. */
export async function traceView(control: Control, run: LiveRun) {
  const delivered = await asDelivered(control, run);
  const stories = storiesInForce(run).map(({ story, stepState }) => {
    const { path, status, commit } = delivered(storyView(stepState, run.snapshot.state));
    return { story, path, status, commit, checked: criteriaOf(stepState) };
  });
  return { prd: prdAmong(run.documents), stories };
}
