import { hashPassword } from 'better-auth/crypto';
import { z } from 'zod';
import { type Person, type Role, holdsRole } from '../../model/people/access';
import { nameSchema, passwordSchema } from '../../model/people/account-fields';
import type { Transaction } from '../../store/database';
import { hashToken, newId, newToken } from '../../system/tokens';
import { say } from '../../text/message';
import { Refusal } from '../../text/refusal';
import type { Control } from '../core/control';
import { getProject } from '../projects/projects';
import { loadPerson } from './access';
import { recordAuditEntry } from './audit-log';

const VALID_MS = 7 * 86_400_000;

/** A newcomer gives a name, and a password unless they sign in through OIDC. */
export const joiningSchema = z.object({
  token: z.string(),
  name: nameSchema.optional(),
  password: passwordSchema.optional(),
});

/** The token is in the link's fragment, which no proxy sees or logs. */
export async function invite(
  control: Control,
  inviter: Person,
  { projectId, email, role }: { projectId: string; email: string; role: Role },
): Promise<{ link: string }> {
  await getProject(control, projectId);
  const isIn = { email, OR: [{ isOwner: true }, { memberships: { some: { projectId } } }] };
  if ((await control.db.user.count({ where: isIn })) > 0) {
    throw new Refusal(
      say(
        `${email} is already in this project. To change their role, use the list of people.`,
        `${email} 已在本项目中。如需修改角色，请在成员列表中操作。`,
      ),
      'conflict',
    );
  }
  const token = newToken();
  await control.db.$transaction(async (tx) => {
    await tx.invitation.deleteMany({ where: { projectId, email } });
    await tx.invitation.create({
      data: {
        id: newId(),
        tokenHash: hashToken(token),
        projectId,
        email,
        role,
        inviterId: inviter.id,
        expiresAt: new Date(Date.now() + VALID_MS),
      },
    });
  });
  return { link: `${control.url}/join#${token}` };
}

const spent = (): Refusal =>
  new Refusal(
    say(
      'This invitation has been used, withdrawn or has run out. Ask for a new one.',
      '此邀请已被使用、撤回或已过期，请重新索取。',
    ),
    'notFound',
  );

/** An invitation stands only while whoever made it could make it again. */
async function findInvitation(db: Transaction, token: string) {
  const invitation = await db.invitation.findFirst({
    where: { tokenHash: hashToken(token), expiresAt: { gt: new Date() } },
    include: { project: { select: { name: true } } },
  });
  const inviter = invitation && (await loadPerson(db, invitation.inviterId));
  if (!invitation || !inviter || !holdsRole(inviter, invitation.projectId, 'admin')) throw spent();
  return {
    ...invitation,
    inviter,
    user: await db.user.findUnique({
      where: { email: invitation.email },
      select: { id: true, name: true },
    }),
  };
}

export async function describeInvitation({ db }: Control, token: string) {
  const { email, role, project, inviter, user } = await findInvitation(db, token);
  return { email, role, project: project.name, inviter: inviter.name, hasAccount: user !== null };
}

/**
 * Whoever already has an account must be signed in to it: a link never sets an existing person's
 * password.
 */
export async function join(
  control: Control,
  { token, name, password }: z.infer<typeof joiningSchema>,
  { signedIn, hasOidc }: { signedIn?: Person; hasOidc: boolean },
) {
  const { id, email, projectId, project, role, user } = await findInvitation(control.db, token);
  if (user && user.id !== signedIn?.id) {
    throw new Refusal(
      say(
        `Sign in as ${email} first, then open the link again.`,
        `请先以 ${email} 登录，再重新打开此链接。`,
      ),
      'forbidden',
    );
  }
  if (!user && (!name || (!password && !hasOidc))) {
    throw new Refusal(say('Give your name and a password.', '请填写姓名和密码。'));
  }
  const actor = user ?? { id: newId(), name: name ?? '' };
  const accounts =
    !user && password
      ? {
          create: {
            id: newId(),
            providerId: 'credential',
            accountId: actor.id,
            password: await hashPassword(password),
          },
        }
      : undefined;

  await control.db.$transaction(async (tx) => {
    if ((await tx.invitation.deleteMany({ where: { id } })).count === 0) throw spent();
    // OIDC attaches itself only to a verified address. One that came with a password is not, since
    // anyone with the link could have set it.
    if (!user) {
      await tx.user.create({ data: { ...actor, email, emailVerified: !password, accounts } });
    }
    await tx.membership.upsert({
      where: { projectId_userId: { projectId, userId: actor.id } },
      create: { projectId, userId: actor.id, role },
      update: {},
    });
  });
  await recordAuditEntry(control, {
    actor,
    action: 'people.join',
    projectId,
    input: { email, role },
    account: { project: project.name },
  });
  control.signals.send('access', 'runs');
  return { email, projectId };
}

export async function listInvitations({ db }: Control, projectId: string) {
  const rows = await db.invitation.findMany({
    where: { projectId, expiresAt: { gt: new Date() } },
    orderBy: { expiresAt: 'asc' },
  });
  return rows.map(({ id, email, role, expiresAt }) => ({
    id,
    email,
    role,
    expiresAt: expiresAt.getTime(),
  }));
}

export async function withdrawInvitation(
  { db }: Control,
  { projectId, email }: { projectId: string; email: string },
): Promise<void> {
  await db.invitation.deleteMany({ where: { projectId, email } });
}
