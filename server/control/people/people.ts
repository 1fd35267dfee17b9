import { hashPassword } from 'better-auth/crypto';
import type { Person, Role } from '../../model/people/access';
import { newId } from '../../system/tokens';
import { say } from '../../text/message';
import { UNNAMED_OWNER } from '../../text/person-name';
import { Refusal } from '../../text/refusal';
import type { Actor, Control } from '../core/control';
import { dropLapsedApprovals } from './reviewers';

const PUBLIC_FIELDS = { id: true, name: true, email: true, isOwner: true };
const FRESH_MS = 15 * 60_000;

const nobody = (email: string): Refusal =>
  new Refusal(
    say(
      `${email} is not among these people. Invite them first.`,
      `${email} 不在成员之中，请先邀请。`,
    ),
    'notFound',
  );

/** The owner comes first, as an admin of every project. */
export async function listMembers({ db }: Control, projectId: string) {
  const users = await db.user.findMany({
    where: { OR: [{ isOwner: true }, { memberships: { some: { projectId } } }] },
    select: { ...PUBLIC_FIELDS, memberships: { where: { projectId }, select: { role: true } } },
    orderBy: [{ isOwner: 'desc' }, { name: 'asc' }],
  });
  return users.map(({ memberships: [membership], ...user }) => ({
    ...user,
    role: user.isOwner || !membership ? ('admin' as const) : membership.role,
  }));
}

export async function listEveryone({ db }: Control) {
  const memberships = { select: { role: true, project: { select: { id: true, name: true } } } };
  return db.user.findMany({
    select: { ...PUBLIC_FIELDS, memberships },
    orderBy: [{ isOwner: 'desc' }, { name: 'asc' }],
  });
}

/** No role takes the person out of the project. */
export async function setRole(
  { db, signals }: Control,
  { projectId, email, role }: { projectId: string; email: string; role: Role | null },
): Promise<void> {
  const where = { projectId, user: { email } };
  const { count } = await (role
    ? db.membership.updateMany({ where, data: { role } })
    : db.membership.deleteMany({ where }));
  if (count === 0) throw nobody(email);
  await db.invitation.deleteMany({ where: { projectId, email } });
  await db.$transaction(dropLapsedApprovals);
  signals.send('access', 'runs');
}

export async function requirePerson({ db }: Control, email: string): Promise<{ isOwner: boolean }> {
  const user = await db.user.findUnique({ where: { email }, select: { isOwner: true } });
  if (!user) throw nobody(email);
  return user;
}

/**
 * Their sign-ins, tokens and invitations go with them. What they decided stays in the audit log.
 */
export async function removePerson(control: Control, email: string): Promise<void> {
  if ((await requirePerson(control, email)).isOwner) {
    throw new Refusal(say('The owner cannot be removed.', '不能移除所有者。'));
  }
  await control.db.$transaction(async (tx) => {
    await tx.invitation.deleteMany({ where: { email } });
    await tx.user.deleteMany({ where: { email } });
    await dropLapsedApprovals(tx);
  });
  control.signals.send('access', 'runs');
}

/**
 * Gates and invitations name people by address, so only the owner, who starts without one, may
 * change theirs.
 */
export async function updateProfile(
  { db }: Control,
  person: Person,
  { name, email = person.email }: { name: string; email?: string },
): Promise<void> {
  if (email !== person.email && !person.isOwner) {
    throw new Refusal(
      say('Your address is the one that you were invited with.', '邮箱须与受邀时的一致。'),
      'forbidden',
    );
  }
  if (await db.user.count({ where: { email, id: { not: person.id } } })) {
    throw new Refusal(
      say(`${email} belongs to someone else here.`, `${email} 已被其他人使用。`),
      'conflict',
    );
  }
  await db.user.update({ where: { id: person.id }, data: { name, email } });
}

/**
 * Takes a fresh sign-in in place of the old password, so that a sign-in link also mends a forgotten
 * one. Other sign-ins end.
 */
export async function setPassword(
  { db, signals }: Control,
  userId: string,
  session: { id: string; createdAt: number } | undefined,
  password: string,
): Promise<void> {
  // Until the owner has a password, signing out leaves them no way back in but the server's shell.
  const isOwnersFirst = await db.user.count({
    where: { id: userId, isOwner: true, accounts: { none: {} } },
  });
  if (!session || (Date.now() - session.createdAt > FRESH_MS && !isOwnersFirst)) {
    throw new Refusal(
      say(
        'Sign out and in again first: a password is changed within 15 minutes of signing in. If it is lost, the owner makes a sign-in link; the owner\'s own comes from "harness link".',
        '请先退出并重新登录：密码只能在登录后 15 分钟内修改。如已遗忘，可由所有者生成登录链接；所有者本人请使用“harness link”。',
      ),
      'conflict',
    );
  }
  const data = {
    id: newId(),
    userId,
    providerId: 'credential',
    accountId: userId,
    password: await hashPassword(password),
  };
  await db.$transaction(async (tx) => {
    await tx.account.deleteMany({ where: { userId, providerId: 'credential' } });
    await tx.account.create({ data });
    await tx.session.deleteMany({ where: { userId, id: { not: session.id } } });
  });
  signals.send('access');
}

/** Sign-in needs an address, and none is ever mailed. The owner can put their own in its place. */
const OWNER_EMAIL = 'owner@harness.invalid';

/** The owner is whoever has the server's shell. */
export async function ensureOwner({ db }: Control): Promise<Actor> {
  const select = { id: true, name: true, isOwner: true };
  const owner = await db.user.findFirst({ where: { isOwner: true }, select });
  return (
    owner ??
    db.user.create({
      data: {
        id: newId(),
        name: UNNAMED_OWNER.en,
        email: OWNER_EMAIL,
        emailVerified: true,
        isOwner: true,
      },
      select,
    })
  );
}
