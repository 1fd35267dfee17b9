import { json } from '../../store/database';
import type { Control } from '../core/control';
import { auditDetails } from './audit-details';

const PAGE = 100;

export interface NewAuditEntry {
  actor: { id: string; name: string };
  tokenName?: string;
  action: string;
  projectId?: string;
  runId?: string;
  input?: unknown;
}

export async function recordAuditEntry(
  { db }: Control,
  { actor, input, ...entry }: NewAuditEntry,
): Promise<void> {
  await db.auditEntry.create({
    data: {
      ...entry,
      actorId: actor.id,
      actorName: actor.name,
      details: json(auditDetails(input) ?? {}),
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
  const entries = rows.map(({ at, details, ...row }) => ({
    ...row,
    at: at.getTime(),
    details: details as Record<string, unknown>,
  }));
  return { entries, next: rows.length === PAGE ? rows.at(-1)?.id : undefined };
}
