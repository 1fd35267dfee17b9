import {
  type Person,
  type Role,
  type Scope,
  holdsRole,
  lesserRole,
} from '../../model/people/access';
import type { Transaction } from '../../store/database';
import { type Message, say } from '../../text/message';
import { Refusal } from '../../text/refusal';
import type { Control } from '../core/control';
import { noSuchRun } from '../core/live-run';

/**
 * A person's rights as they are now, narrowed to a token's scope. No token has the owner's own
 * rights.
 */
export async function loadPerson(
  db: Transaction,
  id: string,
  scope?: Scope,
): Promise<Person | undefined> {
  const user = await db.user.findUnique({
    where: { id },
    select: {
      name: true,
      email: true,
      isOwner: true,
      memberships: { orderBy: { projectId: 'asc' } },
    },
  });
  if (!user) return undefined;
  const { name, email, isOwner, memberships } = user;
  if (!scope) {
    return {
      id,
      name,
      email,
      isOwner,
      roles: Object.fromEntries(memberships.map(({ projectId, role }) => [projectId, role])),
    };
  }

  const held = isOwner
    ? (await db.project.findMany({ select: { id: true }, orderBy: { id: 'asc' } })).map(
        (project) => ({ projectId: project.id, role: scope.role }),
      )
    : memberships;
  const inScope = held.filter(({ projectId }) => (scope.projectId ?? projectId) === projectId);
  return {
    id,
    name,
    email,
    isOwner: false,
    scope,
    roles: Object.fromEntries(
      inScope.map(({ projectId, role }) => [projectId, lesserRole(role, scope.role)]),
    ),
  };
}

export const ROLE_NAMES = { viewer: '查看者', member: '成员', admin: '管理员' };

/** Why a token could not do it, whoever held it. */
function beyondScope(scope: Scope, projectId: string, role: Role): Message | undefined {
  if ((scope.projectId ?? projectId) !== projectId) {
    return say('This token is for another project.', '此令牌属于另一个项目。');
  }
  if (lesserRole(scope.role, role) === role) return undefined;
  return say(
    `This token has the role "${scope.role}", and that takes "${role}". Make one with that role on the Account page.`,
    `此令牌的角色是“${ROLE_NAMES[scope.role]}”，而此操作需要“${ROLE_NAMES[role]}”。请在账户页面创建具有该角色的令牌。`,
  );
}

export function requireRole(person: Person, projectId: string, role: Role): void {
  if (holdsRole(person, projectId, role)) return;
  const ofToken = person.scope && beyondScope(person.scope, projectId, role);
  if (ofToken) throw new Refusal(ofToken, 'forbidden');
  throw new Refusal(
    say(
      `That takes the role "${role}" in this project. Ask one of its admins.`,
      `此操作需要该项目的“${ROLE_NAMES[role]}”角色，请联系项目管理员。`,
    ),
    'forbidden',
  );
}

export function requireOwner({ isOwner, scope }: Person): void {
  if (isOwner) return;
  const reason = scope
    ? say(
        'Only the owner can do that, and not with a token.',
        '只有所有者可以执行此操作，且不能使用令牌。',
      )
    : say('Only the owner can do that.', '只有所有者可以执行此操作。');
  throw new Refusal(reason, 'forbidden');
}

/** Gives the run's project. */
export async function requireRunRole(
  { db }: Control,
  person: Person,
  runId: string,
  role: Role,
): Promise<string> {
  const run = await db.run.findUnique({ where: { id: runId }, select: { projectId: true } });
  if (!run) throw noSuchRun(runId);
  requireRole(person, run.projectId, role);
  return run.projectId;
}

/** The runs of an archived project can be read and cancelled, and nothing else. */
export async function requireNotArchived({ db }: Control, projectId: string): Promise<void> {
  if ((await db.project.count({ where: { id: projectId, archived: true } })) === 0) return;
  throw new Refusal(
    say(
      'This project is archived. Restore it in its settings first.',
      '此项目已归档。请先在设置中恢复。',
    ),
    'conflict',
  );
}

/** A reference is a folder of the server's, which agents then read. */
export async function keepReference(
  { db }: Control,
  person: Person,
  projectId: string,
  reference: string | null | undefined,
): Promise<void> {
  if (
    person.isOwner ||
    !reference ||
    (await db.project.count({ where: { id: projectId, reference } })) > 0
  ) {
    return;
  }
  throw new Refusal(
    say(
      'Only the owner can name a folder of the server as the reference.',
      '只有所有者可以将服务器上的文件夹设为参考实现。',
    ),
    'forbidden',
  );
}
