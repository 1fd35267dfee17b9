import { z } from 'zod';
import type { Person } from '../../model/people/access';
import { nameSchema, roleSchema } from '../../model/people/account-fields';
import { hashToken, newId, newToken } from '../../system/tokens';
import { say } from '../../text/message';
import { Refusal } from '../../text/refusal';
import type { Control } from '../core/control';
import { getProject } from '../projects/projects';
import { loadPerson, requireRole } from './access';

const DAY_MS = 86_400_000;
const NOTE_USE_EVERY_MS = 60_000;

export const newApiTokenSchema = z.object({
  name: nameSchema,
  role: roleSchema,
  projectId: z.string().optional(),
  days: z.int().min(1).max(366).default(90),
});

/** The only time that the token itself is seen. */
export async function createApiToken(
  control: Control,
  person: Person,
  { days, ...scope }: z.infer<typeof newApiTokenSchema>,
): Promise<{ id: string; token: string }> {
  if (scope.projectId !== undefined) {
    requireRole(person, scope.projectId, scope.role);
    await getProject(control, scope.projectId);
  }
  const id = newId();
  const token = `harness_${newToken()}`;
  await control.db.apiToken.create({
    data: {
      ...scope,
      id,
      userId: person.id,
      tokenHash: hashToken(token),
      expiresAt: new Date(Date.now() + days * DAY_MS),
    },
  });
  return { id, token };
}

export async function listApiTokens({ db }: Control, userId: string) {
  const rows = await db.apiToken.findMany({
    where: { userId },
    include: { project: { select: { name: true } } },
    orderBy: { createdAt: 'desc' },
  });
  return rows.map(({ id, name, role, project, expiresAt, lastUsedAt }) => ({
    id,
    name,
    role,
    project: project?.name,
    expiresAt: expiresAt.getTime(),
    lastUsedAt: lastUsedAt?.getTime(),
  }));
}

export async function revokeApiToken(
  { db, signals }: Control,
  userId: string,
  id: string,
): Promise<void> {
  const { count } = await db.apiToken.deleteMany({ where: { id, userId } });
  if (count === 0) {
    throw new Refusal(say('You have no such token.', '你没有这个令牌。'), 'notFound');
  }
  signals.send('access');
}

export async function holderOf(
  { db }: Control,
  token: string,
): Promise<{ actor: Person; tokenName: string } | undefined> {
  const now = new Date();
  const row = await db.apiToken.findFirst({
    where: { tokenHash: hashToken(token), expiresAt: { gt: now } },
  });
  const actor = row && (await loadPerson(db, row.userId, row));
  if (!row || !actor) return undefined;
  if (now.getTime() - (row.lastUsedAt?.getTime() ?? 0) > NOTE_USE_EVERY_MS) {
    await db.apiToken.updateMany({ where: { id: row.id }, data: { lastUsedAt: now } });
  }
  return { actor, tokenName: row.name };
}
