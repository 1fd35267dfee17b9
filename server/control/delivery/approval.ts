import { retry } from '../../engine/commands/steering';
import { nodesOf } from '../../engine/state';
import { type StepState, trailTo } from '../../engine/step-state';
import type { Job, Task } from '../../model/protocol/job';
import {
  DELIVERY_GATE,
  approvalsNeeded,
  mayDecide,
  namesReviewers,
  projectRuleFor,
} from '../../model/people/review';
import type { Outcome } from '../../model/run/outcome';
import { EARLY_DELIVERY } from '../../model/run/step-path';
import { isReport, stepsBefore } from '../../stories/before-delivery';
import { type Message, say } from '../../text/message';
import type { Control } from '../core/control';
import type { LiveRun } from '../core/live-run';
import { approvalsOf, decidersOf } from '../people/reviewers';
import { getProject } from '../projects/projects';
import { changeRun } from '../runs/change-run';

/** Why a delivery may not happen, and the gate that could allow it if it were asked again. */
interface Objection {
  reason: Message;
  report?: StepState;
}

const PUSHED = say(
  "The run's branch has commits that were pushed after the approval.",
  '运行分支上有批准之后才推送的提交。',
);
const MOVED = say(
  'More has landed since the approval. Ask for the delivery again.',
  '批准之后又有新的内容合入，请重新请求交付。',
);
const LAPSED = say(
  'Someone who approved the delivery can no longer decide in this project.',
  '批准交付的人中，有人已无权在本项目中做出决定。',
);
const UNAPPROVED = say(
  "Deliveries in this project need their reviewers' approval, and this run did not ask for it. Its work is safe on its branch.",
  '本项目的交付需要审阅人批准，而此运行没有征求批准。成果已保存在运行分支上。',
);
const ARCHIVED = say(
  'The project is archived, so nothing is delivered. Restore it, then resume.',
  '项目已归档，不会交付任何内容。请先恢复项目，然后继续。',
);

/** The gates that a person passed on the way to a delivery. */
function approvedGates({ decision, snapshot }: LiveRun, path: string): StepState[] {
  const trail = trailTo(decision.steps, path);
  const siblings = trail.at(-2)?.children ?? decision.steps;
  const delivery = trail.at(-1);
  const steps = siblings.map(({ step }) => step);
  const before = delivery ? stepsBefore(snapshot.definitions, steps, delivery.step) : [];
  return siblings.filter(
    ({ step, path: at, version }) =>
      before.includes(step) &&
      version !== undefined &&
      nodesOf(snapshot.state).step(at).approved === version,
  );
}

/** A delivery that was cut short may have pushed commits of its own, which are nobody's addition. */
async function hasAdditions(control: Control, run: LiveRun, task: Task, tips: Job['tips']) {
  if (!tips?.branch) return false;
  const repository = control.repositoryOf(run.projectId);
  const earlier = await control.db.attempt.findMany({
    where: { runId: run.id, path: task.path },
    select: { id: true },
  });
  const own = await Promise.all(earlier.map(({ id }) => repository.resolve(`refs/attempts/${id}`)));
  for (const known of [task.source.runHead, tips.base, ...own]) {
    if (known && (await repository.isAncestor(tips.branch, known))) return false;
  }
  return true;
}

async function approvalsStand({ db }: Control, run: LiveRun, gate: StepState): Promise<boolean> {
  const rule = projectRuleFor(run.snapshot.settings.reviews, gate.step) ?? gate.step;
  if (!namesReviewers(rule)) return true;
  const request = await db.request.findFirst({
    where: { runId: run.id, path: gate.path, version: gate.version, status: 'approved' },
  });
  const approvals = request ? approvalsOf(request) : [];
  const deciders = await decidersOf(db, run.projectId);
  const counted = deciders.filter(
    (person) => approvals.some(({ id }) => id === person.id) && mayDecide(rule, person),
  );
  const isOverridden = approvals.some(
    ({ id, override }) => override && deciders.some((person) => person.id === id),
  );
  return isOverridden || counted.length >= approvalsNeeded(rule);
}

async function objectionTo(
  control: Control,
  run: LiveRun,
  task: Task,
  tips: Job['tips'],
): Promise<Objection | undefined> {
  const { definitions, settings, state } = run.snapshot;
  if ((await getProject(control, run.projectId)).archived) return { reason: ARCHIVED };
  const hasRule = namesReviewers(settings.reviews?.[DELIVERY_GATE]);
  const isAddedTo = await hasAdditions(control, run, task, tips);

  if (task.path === EARLY_DELIVERY) {
    if (!hasRule) return undefined;
    if (isAddedTo) return { reason: PUSHED };
    const where = { runId: run.id, path: task.path, version: task.source.runHead };
    return (await control.db.request.count({ where })) > 0 ? undefined : { reason: MOVED };
  }

  const gates = approvedGates(run, task.path);
  const report = gates.findLast(({ step }) => isReport(definitions, step));
  if (hasRule && report?.step.gate !== DELIVERY_GATE) return { reason: UNAPPROVED };
  if (isAddedTo && gates.length > 0) return { reason: PUSHED, report };
  if (!report) return undefined;
  const verdict = nodesOf(state).leaf(report.path).result?.verdict;
  const approved = verdict?.kind === 'passed' ? verdict.candidate : undefined;
  if (approved !== task.source.runHead) return { reason: MOVED, report };
  return (await approvalsStand(control, run, report)) ? undefined : { reason: LAPSED, report };
}

/**
 * An approval belongs to one commit, and to people who may still decide. Gives how a delivery that
 * lacks one ends, having asked for a new report where the workflow has one. `tips` are the
 * branches as the attempt finds them.
 */
export async function withholdDelivery(
  control: Control,
  run: LiveRun,
  task: Task,
  tips?: Job['tips'],
): Promise<Outcome | undefined> {
  const objection = await objectionTo(control, run, task, tips);
  if (!objection) return undefined;
  const { reason, report } = objection;
  if (report) {
    await changeRun(control, run.id, ({ snapshot }) => ({
      change: retry(snapshot.state, report, { by: 'Story Harness', text: reason.en }),
    }));
  }
  return { kind: 'stuck', reason };
}
