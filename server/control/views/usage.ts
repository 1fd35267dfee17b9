import type { Control } from '../core/control';
import { countedTokens } from '../../text/token-count';

/**
 * What a run's ended attempts have used. A sum is null while nothing is known. `unpriced` counts
 * the agents' attempts that reported no cost.
 */
export async function usageOf({ db }: Control, runId: string) {
  const ended = { runId, status: 'ended' as const };
  const [{ _sum: sums }, unpriced] = await Promise.all([
    db.attempt.aggregate({
      where: ended,
      _sum: { inputTokens: true, outputTokens: true, cachedTokens: true, costUsd: true },
    }),
    db.attempt.count({ where: { ...ended, pool: 'agent', costUsd: null } }),
  ]);
  return { ...sums, tokens: countedTokens(sums), unpriced };
}
