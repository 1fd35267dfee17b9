import { isDeepStrictEqual } from 'node:util';
import type { StepState } from '../../engine/step-state';
import { skillOf } from '../../model/definitions/definitions';
import { holdsRole } from '../../model/people/access';
import {
  DELIVERY_GATE,
  type Review,
  approvalsNeeded,
  hasReviewers,
  mayDecide,
  namesReviewers,
  projectRuleFor,
} from '../../model/people/review';
import { hasChecks } from '../../model/run/baseline';
import type { Commands } from '../../model/settings/settings';
import { type Request, type Transaction, asStored, json } from '../../store/database';
import { stepsBefore } from '../../stories/before-delivery';
import { type Message, say } from '../../text/message';
import { Refusal } from '../../text/refusal';
import type { Actor } from '../core/control';
import type { LiveRun } from '../core/live-run';
import { loadPerson } from '../people/access';
import { type Approval, approvalsOf } from '../people/reviewers';
import type { PersonsDecision } from './requests';

interface Gate {
  run: LiveRun;
  ask: StepState;
  request: Request;
  commands?: Commands;
}

/** The project's settings win over the workflow's own rule. */
export function reviewView(
  { snapshot: { settings } }: LiveRun,
  { step }: StepState,
  approvals: unknown,
): Review {
  const rule = projectRuleFor(settings.reviews, step) ?? step;
  return {
    reviewers: rule.reviewers,
    needed: approvalsNeeded(rule),
    approvals: ((approvals ?? []) as Approval[]).map(({ id, name }) => ({ id, name })),
  };
}

const asksForMore = ({ reviewers, needed }: Review): boolean =>
  reviewers !== undefined || needed > 1;

const OVERRIDING = say(
  "Only an admin can go on without the gate's reviewers.",
  '只有管理员可以越过审阅人继续。',
);
const CHANGING_COMMANDS = say(
  "Only an admin can change the project's commands. Approve them as they are, or ask an admin.",
  '只有管理员可以修改项目的命令。请按原样批准，或联系管理员。',
);

function requireAdmin(actor: Actor, { projectId }: LiveRun, refusal: Message): void {
  if (!holdsRole({ roles: {}, ...actor }, projectId, 'admin')) {
    throw new Refusal(refusal, 'forbidden');
  }
}

/** Delivering early passes the delivery's gates, so it is an override of any that has reviewers. */
export function requireMayDeliverEarly(run: LiveRun, actor: Actor): void {
  const { definitions, settings } = run.snapshot;
  const { steps } = definitions.workflow;
  const passed = steps
    .filter((step) => skillOf(definitions, step)?.effect === 'deliver')
    .flatMap((delivery) => stepsBefore(definitions, steps, delivery));
  const hasRule =
    namesReviewers(settings.reviews?.[DELIVERY_GATE]) ||
    passed.some((step) => hasReviewers(settings.reviews, step) || namesReviewers(step));
  if (hasRule) requireAdmin(actor, run, OVERRIDING);
}

/** A member may correct what an agent proposed, but not what the project's settings say. */
function changesSettings({ snapshot: { settings } }: LiveRun, offered: Commands, given: Commands) {
  const isSet = {
    // A setup command runs before the checks, and could replace them.
    setup: hasChecks(settings) || settings.setup !== undefined,
    checks: hasChecks(settings),
    preview: settings.preview !== undefined,
  };
  return (['setup', 'checks', 'preview'] as const).some(
    (key) => isSet[key] && !isDeepStrictEqual(asStored(given[key]), asStored(offered[key])),
  );
}

/** One rejection settles a gate; approvals add up. `by` names everyone who carried the decision. */
export async function castVote(
  tx: Transaction,
  { run, ask, request, commands: offered }: Gate,
  actor: Actor,
  decision: PersonsDecision,
): Promise<{ by: string; settled: boolean }> {
  const alone = { by: actor.name, settled: true };
  const review = reviewView(run, ask, request.approvals);
  const given = decision.kind === 'approved' ? decision.commands : undefined;
  if (offered && given && changesSettings(run, offered, given)) {
    requireAdmin(actor, run, CHANGING_COMMANDS);
  }
  if (decision.kind === 'answered' || !asksForMore(review)) return alone;

  const record = (approvals: Approval[]) =>
    tx.request.update({ where: { id: request.id }, data: { approvals: json(approvals) } });
  if (decision.kind === 'approved' && decision.override) {
    requireAdmin(actor, run, OVERRIDING);
    await record([{ id: actor.id, name: actor.name, override: true }]);
    return alone;
  }
  if (!mayDecide(review, (await loadPerson(tx, actor.id)) ?? {})) {
    const names = review.reviewers?.join(', ');
    throw new Refusal(
      say(
        `This gate is for ${names} to decide. An admin can override that.`,
        `此审批点由 ${names} 决定。管理员可以越过此限制。`,
      ),
      'forbidden',
    );
  }
  if (decision.kind !== 'approved') return alone;

  // Changing the commands starts the count again: the others approved something else.
  const commands = asStored(offered && (given ?? offered));
  const others = approvalsOf(request).filter(
    (each) => each.id !== actor.id && isDeepStrictEqual(each.commands, commands),
  );
  const approvals = [...others, { id: actor.id, name: actor.name, commands }];
  await record(approvals);
  return {
    by: approvals.map(({ name }) => name).join(', '),
    settled: approvals.length >= review.needed,
  };
}
