import { type Spender, charge } from '../../engine/policy/budgets';
import { Draft } from '../../engine/state';
import type { Task } from '../../model/protocol/job';
import { usageSchema } from '../../model/run/outcome';
import { type Spend, spendOf, uncharged } from '../../model/settings/limits';
import type { Transaction } from '../../store/database';
import type { Prisma } from '../../store/generated/client';
import type { LiveRun } from './live-run';

interface Debt {
  attemptId: string;
  spender: Spender;
  owed: Spend;
  total: Spend;
}

export const UNDER_WAY = { status: { in: ['running' as const, 'stopping' as const] } };

export const spenderOf = ({ task }: { task: unknown }): Spender => task as Task;

/**
 * A run's nodes are charged when an attempt ends. Gives them as they would be if these attempts
 * were charged now, and what each one owes.
 */
export async function withDebts(
  db: Transaction,
  { id: runId, snapshot }: LiveRun,
  where: Prisma.AttemptWhereInput,
): Promise<{ draft: Draft; debts: Debt[] }> {
  const attempts = await db.attempt.findMany({
    where: { ...where, runId, inputTokens: { not: null } },
  });
  const debts = attempts.map((attempt) => {
    const usage = usageSchema.parse(attempt);
    return {
      attemptId: attempt.id,
      spender: spenderOf(attempt),
      owed: uncharged(usage, attempt.charged as Spend | null),
      total: spendOf(usage),
    };
  });
  const draft = new Draft(snapshot.state);
  for (const { spender, owed } of debts) charge(draft, spender, owed);
  return { draft, debts };
}
