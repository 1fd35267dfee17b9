import { z } from 'zod';
import { countedTokens } from '../../text/token-count';
import type { Usage } from '../run/outcome';

const amount = z.number().positive();

export const budgetSchema = z
  .strictObject({
    run_usd: amount,
    run_tokens: amount,
    story_usd: amount,
    story_tokens: amount,
    step_usd: amount,
    step_tokens: amount,
  })
  .partial();
export type Budget = Required<z.infer<typeof budgetSchema>>;
export type BudgetScope = 'run' | 'story' | 'step';

/** The keys of the settings that bound what a run may use, and say how it meets failures. */
export const limitsShape = {
  budget: budgetSchema.optional(),
  /** Replaces the `timeout` of every skill that an agent does. */
  attempt_minutes: amount.max(1440).optional(),
  silence_minutes: amount.max(1440).optional(),
  /** Tried before a story that makes no progress is blocked. */
  stronger_model: z.string().trim().min(1).optional(),
  wait_for_quota: z.boolean().optional(),
  /** This many failures of one agent within `window` seconds rest it for as long. */
  breaker: z
    .strictObject({ threshold: z.int().min(1), window: amount })
    .partial()
    .optional(),
  log_days: amount.optional(),
};

export const DEFAULT_LIMITS = {
  budget: {
    run_usd: 200,
    run_tokens: 60_000_000,
    story_usd: 40,
    story_tokens: 12_000_000,
    step_usd: 25,
    step_tokens: 8_000_000,
  } as Budget,
  silence_minutes: 10,
  wait_for_quota: true,
  breaker: { threshold: 10, window: 120 },
  log_days: 30,
};

/** An amount of what budgets count. */
export interface Spend {
  usd: number;
  tokens: number;
}

export const spendOf = (usage: Usage): Spend => ({
  usd: usage.costUsd ?? 0,
  tokens: countedTokens(usage) ?? 0,
});

/** The part of an attempt's use that its run has not been charged yet. */
export function uncharged(usage: Usage, charged: Spend | null | undefined): Spend {
  const { usd, tokens } = spendOf(usage);
  return { usd: usd - (charged?.usd ?? 0), tokens: tokens - (charged?.tokens ?? 0) };
}
