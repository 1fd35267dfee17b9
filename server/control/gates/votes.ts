import { isDeepStrictEqual } from 'node:util';
import type { StepState } from '../../engine/step-state';
import { skillOf } from '../../model/definitions/definitions';
import { holdsRole } from '../../model/people/access';
import { type Review, approvalsNeeded, mayDecide } from '../../model/people/review';
import type { Commands } from '../../model/settings/settings';
import { type Request, type Transaction, json } from '../../store/database';
import { say } from '../../text/message';
import { Refusal } from '../../text/refusal';
import type { Actor } from '../core/control';
import type { LiveRun } from '../core/live-run';
import { loadPerson } from '../people/access';
import type { PersonsDecision } from './requests';

interface Approval {
  id: string;
  name: string;
  /** The commands that were approved with it. */
  commands: unknown;
}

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
  const rules = new Map(Object.entries(settings.reviews ?? {}));
  const rule = rules.get(step.id) ?? rules.get(step.gate ?? '') ?? step;
  return {
    reviewers: rule.reviewers,
    needed: approvalsNeeded(rule),
    approvals: ((approvals ?? []) as Approval[]).map(({ id, name }) => ({ id, name })),
  };
}

const asksForMore = ({ reviewers, needed }: Review): boolean =>
  reviewers !== undefined || needed > 1;

function requireAdmin(actor: Actor, { projectId }: LiveRun): void {
  if (!holdsRole({ roles: {}, ...actor }, projectId, 'admin')) {
    throw new Refusal(
      say(
        "Only an admin can go on without the gate's reviewers.",
        '只有管理员可以越过审阅人继续。',
      ),
      'forbidden',
    );
  }
}

/**
 * Delivering early passes the gates that stand before the delivery, so it is an override of any
 * that has reviewers.
 */
export function requireMayDeliverEarly(run: LiveRun, actor: Actor): void {
  const { steps } = run.decision;
  const before =
    steps.findLast(({ step }) => skillOf(run.snapshot.definitions, step)?.effect === 'deliver')
      ?.step.depends_on ?? [];
  if (
    steps.some((gate) => before.includes(gate.step.id) && asksForMore(reviewView(run, gate, [])))
  ) {
    requireAdmin(actor, run);
  }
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
  if (decision.kind === 'answered' || !asksForMore(review)) return alone;

  if (decision.kind === 'approved' && decision.override) {
    requireAdmin(actor, run);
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
  const commands: unknown = JSON.parse(
    JSON.stringify((offered && decision.commands) ?? offered ?? null),
  );
  const others = ((request.approvals ?? []) as unknown as Approval[]).filter(
    (each) => each.id !== actor.id && isDeepStrictEqual(each.commands, commands),
  );
  const approvals = [...others, { id: actor.id, name: actor.name, commands }];
  await tx.request.update({ where: { id: request.id }, data: { approvals: json(approvals) } });
  return {
    by: approvals.map(({ name }) => name).join(', '),
    settled: approvals.length >= review.needed,
  };
}
