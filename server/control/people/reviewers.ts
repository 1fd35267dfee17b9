import type { ReviewRule } from '../../model/people/account-fields';
import type { Config } from '../../model/settings/settings';
import { type Request, type Transaction, json } from '../../store/database';
import { say } from '../../text/message';
import { Refusal } from '../../text/refusal';
import type { Control } from '../core/control';
import { getProject } from '../projects/projects';

/** One person's yes at a gate. */
export interface Approval {
  id: string;
  name: string;
  /** The commands that were approved with it. */
  commands?: unknown;
  /** An admin gave it in place of the reviewers. */
  override?: boolean;
}

const MAY_DECIDE = { in: ['member' as const, 'admin' as const] };

export const approvalsOf = ({ approvals }: Pick<Request, 'approvals'>): Approval[] =>
  (approvals ?? []) as unknown as Approval[];

/** Who can decide a project's gates now. */
export const decidersOf = (db: Transaction, projectId: string) =>
  db.user.findMany({
    where: { OR: [{ isOwner: true }, { memberships: { some: { projectId, role: MAY_DECIDE } } }] },
    select: { id: true, email: true },
  });

/** After someone has left or become a viewer: open gates no longer count their approvals. */
export async function dropLapsedApprovals(db: Transaction): Promise<void> {
  const open = await db.request.findMany({
    where: { status: 'open', kind: 'gate' },
    select: { id: true, approvals: true, run: { select: { projectId: true } } },
  });
  for (const request of open.filter((each) => approvalsOf(each).length > 0)) {
    const deciders = new Set((await decidersOf(db, request.run.projectId)).map(({ id }) => id));
    const approvals = json(approvalsOf(request).filter(({ id }) => deciders.has(id)));
    await db.request.updateMany({ where: { id: request.id }, data: { approvals } });
  }
}

export const reviewersIn = (rules: ReviewRule[]): string[] => [
  ...new Set(rules.flatMap(({ reviewers = [] }) => reviewers)),
];

/** A reviewer is a member or an admin of the project, or is invited to be one. */
export async function requireReviewers(
  db: Transaction,
  projectId: string,
  reviewers: string[],
): Promise<void> {
  if (reviewers.length === 0) return;
  const invited = await db.invitation.findMany({
    where: { projectId, role: MAY_DECIDE, expiresAt: { gt: new Date() } },
    select: { email: true },
  });
  const known = [...(await decidersOf(db, projectId)), ...invited].map(({ email }) => email);
  const unfit = reviewers.filter((email) => !known.includes(email)).join(', ');
  if (!unfit) return;
  throw new Refusal(
    say(
      `${unfit} cannot review: a reviewer must be a member or an admin of this project. Correct the address, or invite them on the People tab.`,
      `${unfit} 无法担任审阅人：审阅人必须是本项目的成员或管理员。请更正邮箱，或在“成员”页邀请。`,
    ),
  );
}

/** Only the reviewers that new settings add, so that one who has left blocks no other change. */
export async function requireNewReviewers(
  control: Control,
  projectId: string,
  config: Config | undefined,
): Promise<void> {
  const stored = (await getProject(control, projectId)).config as Config;
  const before = reviewersIn(Object.values(stored.reviews ?? {}));
  const named = reviewersIn(Object.values(config?.reviews ?? {}));
  const added = named.filter((email) => !before.includes(email));
  await requireReviewers(control.db, projectId, added);
}
