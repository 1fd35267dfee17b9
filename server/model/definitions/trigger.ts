import { z } from 'zod';

export const GIT_EVENTS = ['post-commit', 'post-merge'] as const;

const common = {
  when: z.string().optional().describe('A condition on ${trigger.…}.'),
  params: z
    .record(z.string(), z.unknown())
    .default({})
    .describe("The workflow's inputs. They may use ${trigger.…}."),
  prd: z
    .string()
    .optional()
    .describe('For a workflow that needs a PRD: its text, by default ${trigger.payload.prd}.'),
};

export const triggerSchema = z.discriminatedUnion('type', [
  z.strictObject({ type: z.literal('manual') }),
  z.strictObject({
    ...common,
    type: z.literal('cron'),
    schedule: z.string().min(1),
    timezone: z.string().default('UTC'),
  }),
  z.strictObject({
    ...common,
    type: z.literal('webhook'),
    event: z
      .union([z.string(), z.array(z.string())])
      .optional()
      .describe('GitHub events, such as pull_request.opened. Without any, it takes plain JSON.'),
  }),
  z.strictObject({
    ...common,
    type: z.literal('git'),
    event: z.enum(GIT_EVENTS).default('post-commit'),
    branches: z.array(z.string()).optional(),
  }),
]);
export type Trigger = z.infer<typeof triggerSchema>;
export type CronTrigger = Extract<Trigger, { type: 'cron' }>;

export const triggersOf = ({ trigger }: { trigger?: Trigger | Trigger[] }): Trigger[] =>
  [trigger ?? { type: 'manual' as const }].flat();

/** What started a run, and what `${trigger.…}` stands for. */
export interface TriggerEvent {
  type: Trigger['type'];
  /** Such as `pull_request.opened` or `post-commit`; for cron, the schedule with its time zone. */
  event?: string;
  /** The commit that the run looks at, instead of the base branch's tip. */
  commit?: string;
  /** What that commit is compared with. */
  base_commit?: string;
  branch?: string;
  pull_request?: number;
  fork?: boolean;
  /** The body of a webhook. */
  payload?: unknown;
}
