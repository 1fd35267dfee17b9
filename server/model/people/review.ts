import type { Step } from '../definitions/workflow';
import type { ReviewRule } from './account-fields';

/** Where a gate stands with its reviewers. */
export interface Review {
  reviewers?: string[];
  needed: number;
  approvals: { id: string; name: string }[];
}

/** The rules of the `reviews` setting, by a gate's name or a step's id. */
type Rules = Record<string, ReviewRule> | undefined;

export const DELIVERY_GATE = 'delivery';
const GATE_NAMES = ['plan', 'design', DELIVERY_GATE];
/** These skills' results are a plan or a design, whatever a workflow calls their steps. */
const GATE_OF_SKILL = new Map([
  ['story-splitter', 'plan'],
  ['design-reviewer', 'design'],
]);

/** The project's rule for a step's gate. The rule for deliveries gives way to no other. */
export function projectRuleFor(rules: Rules, step: Step): ReviewRule | undefined {
  // The `prd` workflow has a step "design", and its gate "design" is on the step after it.
  const isNamesake = GATE_NAMES.includes(step.id) && step.human_review === false;
  const keys = [
    step.gate === DELIVERY_GATE ? DELIVERY_GATE : undefined,
    isNamesake ? undefined : step.id,
    step.gate,
    GATE_OF_SKILL.get(step.skill ?? ''),
  ];
  const key = keys.find((each) => each !== undefined && Object.hasOwn(rules ?? {}, each));
  return key === undefined ? undefined : rules?.[key];
}

/** Whether a rule asks for more than the word of any one member. */
export const namesReviewers = (rule: ReviewRule | undefined): rule is ReviewRule =>
  rule?.reviewers !== undefined || (rule?.approvals ?? 1) > 1;

/** Naming reviewers turns their gate on. A step's own condition still governs its own reviewers. */
export const hasReviewers = (rules: Rules, step: Step): boolean =>
  (rules !== undefined && namesReviewers(projectRuleFor(rules, step))) ||
  (step.human_review === false && namesReviewers(step));

export function approvalsNeeded({ reviewers, approvals }: ReviewRule): number {
  const named = reviewers && new Set(reviewers).size;
  return Math.min(approvals ?? named ?? 1, named ?? Infinity);
}

export const mayDecide = (
  { reviewers }: Pick<Review, 'reviewers'>,
  { email }: { email?: string },
): boolean => !reviewers || reviewers.some((each) => each === email);

export const waitsFor = (review: Review, person: { id: string; email: string }): boolean =>
  mayDecide(review, person) && !review.approvals.some(({ id }) => id === person.id);
