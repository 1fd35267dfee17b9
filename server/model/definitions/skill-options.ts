import { z } from 'zod';

const RETRY_CAUSES = [
  'timeout',
  'agent_error',
  'validation_failed',
  'failure',
  'rate_limit',
] as const;
export type RetryCause = (typeof RETRY_CAUSES)[number];

export const retrySchema = z.strictObject({
  max: z.int().min(0).max(100).default(2).describe('Retries after the first try.'),
  // An honest FAIL is left out: asking a reviewer again until it agrees proves nothing.
  on: z.array(z.enum(RETRY_CAUSES)).default(['timeout', 'agent_error', 'validation_failed']),
  backoff: z.enum(['exponential', 'linear', 'fixed']).default('exponential'),
  base_delay: z.number().min(0).default(1).describe('Seconds before the first retry.'),
  circuit_breaker: z
    .strictObject({ threshold: z.int().min(1), window: z.number().positive().default(300) })
    .optional()
    .describe(
      'Stops the skill once it has failed `threshold` times in the project within `window` seconds.',
    ),
});
export type Retry = z.infer<typeof retrySchema>;

export const contextBudgetSchema = z.strictObject({
  max_tokens: z.int().min(100),
  strategy: z
    .enum(['truncate_middle', 'truncate_start', 'truncate_end'])
    .default('truncate_middle'),
});
export type ContextBudget = z.infer<typeof contextBudgetSchema>;

const secondCheck = z.strictObject({
  agent: z.string().optional(),
  prompt: z.string().optional().describe('What the second agent should look at most closely.'),
});

export const secondCheckSchema = z
  .union([
    z
      .boolean()
      .transform((wanted): z.infer<typeof secondCheck> | undefined => (wanted ? {} : undefined)),
    secondCheck,
  ])
  .optional();

const words = z.record(z.string(), z.coerce.string()).default({});

export const mcpServersSchema = z.record(
  z.string().regex(/^[a-zA-Z0-9-]+(?:_[a-zA-Z0-9-]+)*$/),
  z.union([
    z.strictObject({
      command: z.string().min(1),
      args: z.array(z.coerce.string()).default([]),
      env: words,
    }),
    z.strictObject({ url: z.url(), headers: words }),
  ]),
);

/** A word that starts with `./` names a file in the skill's folder. Go's `./...` does not. */
export const OWN_FILE = /(?<=^|[\s;&|(<=])(["']?)\.\/(?!\.\.\.)([^\s;&|()<>"']*)/g;
