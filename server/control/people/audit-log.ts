import { json } from '../../store/database';
import type { Message } from '../../text/message';
import type { Control } from '../core/control';
import { type SettingChange, auditDetails } from './audit-details';

const PAGE = 100;

/** What an entry says in words. It is stored, since what it names may be renamed or deleted. */
export interface Account {
  /** Follows the person's name. Without one, the page has a phrase for the action. */
  sentence?: Message;
  project?: string;
  run?: string;
  /** The step that it concerns. */
  path?: string;
  changes?: SettingChange[];
}

type Stored = Record<string, unknown> & { account?: Account & { email?: string } };

export interface NewAuditEntry {
  actor: { id: string; name: string };
  tokenName?: string;
  action: string;
  projectId?: string;
  runId?: string;
  input?: unknown;
  account?: Account;
}

export async function recordAuditEntry(
  { db }: Control,
  { actor, input, account, ...entry }: NewAuditEntry,
): Promise<void> {
  // Anyone can change their name, so the address says who it was.
  const user = await db.user.findUnique({ where: { id: actor.id }, select: { email: true } });
  const kept = auditDetails(input) as object | undefined;
  await db.auditEntry.create({
    data: {
      ...entry,
      actorId: actor.id,
      actorName: actor.name,
      details: json({ ...kept, account: { ...account, ...user } }),
    },
    select: { id: true },
  });
}

/** The newest first. Without a project, the whole server's. */
export async function readAuditLog(
  { db }: Control,
  { projectId, cursor }: { projectId?: string; cursor?: number | null },
) {
  const rows = await db.auditEntry.findMany({
    where: { projectId, id: { lt: cursor ?? undefined } },
    orderBy: { id: 'desc' },
    take: PAGE,
  });
  const entries = rows.map(({ at, details: stored, ...row }) => {
    const { account, ...details } = stored as Stored;
    return { ...row, ...account, at: at.getTime(), details };
  });
  return { entries, next: rows.length === PAGE ? rows.at(-1)?.id : undefined };
}
