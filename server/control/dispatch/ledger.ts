import { reachedBudget } from '../../engine/policy/budgets';
import type { Lease } from '../../model/protocol/job';
import { describeHold } from '../../model/run/hold';
import type { Usage } from '../../model/run/outcome';
import { json } from '../../store/database';
import type { Prisma } from '../../store/generated/client';
import { hashToken } from '../../system/tokens';
import { type Message, say } from '../../text/message';
import type { Control } from '../core/control';
import { loadRun } from '../core/live-run';
import { UNDER_WAY, spenderOf, withDebts } from '../core/spending';
import { changeRun } from '../runs/change-run';

type Spending = Lease & { usage?: Usage };

const NOT_WANTED = say(
  'The server no longer waits for this attempt.',
  '服务器已不再等待此次尝试。',
);

const leased = ({ attemptId, token }: Lease) => ({ id: attemptId, tokenHash: hashToken(token) });

async function chargeNow(control: Control, runId: string, where: Prisma.AttemptWhereInput) {
  await changeRun(control, runId, async (run, tx) => {
    const { draft, debts } = await withDebts(tx, run, where);
    for (const { attemptId, total } of debts) {
      await tx.attempt.updateMany({ where: { id: attemptId }, data: { charged: json(total) } });
    }
    return { change: draft };
  });
}

/** A runner that was given up for dead may have spent more than it had reported by then. */
export async function chargeLate(control: Control, { usage, ...lease }: Spending): Promise<void> {
  if (!usage) return;
  const [attempt] = await control.db.attempt.updateManyAndReturn({
    where: { ...leased(lease), ending: 'lost' },
    data: usage,
    select: { id: true, runId: true },
  });
  if (attempt) await chargeNow(control, attempt.runId, { id: attempt.id });
}

/**
 * Asked before every call to a model. Takes what the attempt has used so far, and gives why it may
 * not call, counting all of the run's attempts on every runner.
 */
export async function askToSpend(
  control: Control,
  spending: Spending,
): Promise<Message | undefined> {
  const { db } = control;
  const where = { ...leased(spending), ...UNDER_WAY };
  if (spending.usage) await db.attempt.updateMany({ where, data: spending.usage });
  const attempt = await db.attempt.findFirst({ where });
  if (attempt?.status !== 'running') return NOT_WANTED;
  // No attempt may end between the two readings, or its use would be in neither.
  const hold = await control.writing.runExclusive(async () => {
    const run = await loadRun(control, attempt.runId);
    const { draft } = await withDebts(db, run, UNDER_WAY);
    return reachedBudget(draft, run.snapshot.settings.budget, spenderOf(attempt));
  });
  if (!hold) return undefined;
  // The engine must see the budget reached too, or it would start the step again at once.
  await chargeNow(control, attempt.runId, UNDER_WAY);
  return describeHold(hold);
}
