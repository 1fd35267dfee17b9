import type { ReviewRule } from './account-fields';

/** Where a gate stands with its reviewers. */
export interface Review {
  reviewers?: string[];
  needed: number;
  approvals: { id: string; name: string }[];
}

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
