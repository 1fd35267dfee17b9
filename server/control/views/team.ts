import { LOCAL_RUNNER } from '../../model/protocol/runner';
import type { Control } from '../core/control';
import { hasLocalRunner } from '../core/runners';

/** One person on one machine has no use for the pages on people, runners and the audit log. */
export async function teamFacts({ db }: Control) {
  const [people, invitations, runners] = await Promise.all([
    db.user.count(),
    db.invitation.count({ where: { expiresAt: { gt: new Date() } } }),
    db.runner.count({ where: { id: { not: LOCAL_RUNNER } } }),
  ]);
  const hasTeam = people + invitations > 1;
  return { hasTeam, hasRunners: hasTeam || runners > 0 || !hasLocalRunner() };
}
