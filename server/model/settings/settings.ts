import { z } from 'zod';
import { permissionsShape } from '../definitions/permissions';
import { reviewRuleSchema } from '../people/account-fields';
import { channelSchema } from './channel';
import { DELIVERIES } from './delivery';
import { DEFAULT_LIMITS, limitsShape } from './limits';
import { repositorySettings } from './repository';

const command = z.string().trim().min(1);
/** Empty says that there is none, whatever an earlier layer or the repository suggests. */
const commandOrNone = z.string().trim();

export const commandsSchema = z.object({
  setup: commandOrNone.optional().describe('Installs dependencies in a fresh checkout.'),
  checks: z
    .record(z.string(), command)
    .optional()
    .describe('By name: typecheck, lint, test, build. Each must exit by itself.'),
  preview: commandOrNone.optional().describe('Serves the app on $PORT.'),
});
export type Commands = z.infer<typeof commandsSchema>;

const roleSchema = z
  .strictObject({
    agent: z.string(),
    model: z.string(),
    fallback: z.string().describe("The agent that goes on while the first one's quota is used up."),
  })
  .partial();

/**
 * What `.harness/config.yaml` may say. The dashboard holds the same keys, and wins where it has
 * one.
 */
export const configSchema = z.strictObject({
  ...commandsSchema.shape,
  ...limitsShape,
  ...permissionsShape,
  setup_inputs: z.array(z.string()).optional(),
  /** Paths that no story may change, whatever it declares. `.harness/` always is one. */
  protected: z.array(z.string()).optional(),
  ...repositorySettings,
  max_rounds: z.int().min(1).optional(),
  lookahead: z.int().min(0).optional(),
  slots: z.int().min(1).max(256).optional(),
  exclusive: z.array(z.string()).optional(),
  sensitive: z
    .array(z.string())
    .optional()
    .describe('Paths whose change calls for a security review.'),
  allowed_commands: z
    .array(command)
    .optional()
    .describe('Commands that the executor runs without asking, besides the checks.'),
  gates: z
    .strictObject({ plan: z.boolean(), design: z.boolean(), delivery: z.boolean() })
    .partial()
    .optional(),
  /** Who decides a gate, by its name under `gates` or by its step's id. */
  reviews: z.record(z.string(), reviewRuleSchema).optional(),
  extends: z
    .union([z.string(), z.array(z.string())])
    .optional()
    .describe('Add-ons: a folder, or a git URL as URL#COMMIT.'),
  notify: z.record(z.string(), channelSchema).optional(),
  delivery: z
    .enum(DELIVERIES)
    .optional()
    .describe(
      'By default a pull request on a forge, a branch on another host, and else the base branch.',
    ),
  agent: z.string().optional(),
  roles: z.record(z.string(), roleSchema).optional(),
});
export type Config = z.infer<typeof configSchema>;

const DEFAULTS = {
  ...DEFAULT_LIMITS,
  checks: {} as Record<string, string>,
  setup_inputs: [] as string[],
  max_rounds: 20,
  lookahead: 3,
  slots: 4,
  exclusive: [
    '**/migrations/**',
    '**/migrate/**',
    '**/migration/**',
    '**/alembic/versions/**',
    '**/drizzle/**',
  ],
  sensitive: [
    '**/*{auth,login,session,token,secret,password,credential,permission,crypt,security,payment,billing}*',
    '**/migrations',
  ],
  allowed_commands: [
    'npm test',
    'pnpm test',
    'yarn test',
    'node --test',
    'npx vitest run',
    'npx jest',
    'npx tsc',
    'pytest',
    'python -m pytest',
    'go test',
    'cargo test',
    'mvn test',
  ],
  gates: { plan: true, design: false, delivery: true },
  agent: 'claude',
  roles: {} as NonNullable<Config['roles']>,
};

/** A run's settings, with every default filled in. */
export type Settings = Omit<Config, keyof typeof DEFAULTS> & typeof DEFAULTS;

/** Later layers win. */
export function resolveSettings(...layers: Config[]): Settings {
  return layers.reduce<Settings>(
    (settings, layer) => ({
      ...settings,
      ...Object.fromEntries(Object.entries(layer).filter(([, value]) => value !== undefined)),
      setup: (layer.setup ?? settings.setup) || undefined,
      preview: (layer.preview ?? settings.preview) || undefined,
      budget: { ...settings.budget, ...layer.budget },
      breaker: { ...settings.breaker, ...layer.breaker },
      gates: { ...settings.gates, ...layer.gates },
      roles: { ...settings.roles, ...layer.roles },
    }),
    DEFAULTS,
  );
}
