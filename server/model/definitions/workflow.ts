import { z } from 'zod';
import { wordsSchema } from '../../text/message-schema';
import { worded } from '../../text/schema-issues';
import { reviewRuleSchema } from '../people/account-fields';
import { fieldSchema } from './fields';
import { triggerSchema } from './trigger';

const condition = z.union([z.boolean(), z.string()]);
const stepId = z
  .string()
  .regex(
    /^[\p{L}_][\p{L}\p{N}_-]*$/u,
    worded(
      'Use letters, digits, "-" and "_", starting with a letter.',
      '请使用字母、数字、“-”和“_”，并以字母开头。',
    ),
  );

export const stepSchema = z.strictObject({
  id: stepId,
  skill: z.string().optional(),
  agent: z.string().optional(),
  params: z.record(z.string(), z.unknown()).default({}),
  /** Outputs that stand in for the step's first attempt, when every one of them has a value. */
  given: z.record(z.string(), z.unknown()).optional(),
  depends_on: z.array(z.string()).default([]),
  get steps() {
    return z.array(stepSchema).min(1).optional();
  },
  for_each: z.union([z.string(), z.array(z.unknown())]).optional(),
  /** Globs that only one item writes at a time; `true` means every file. */
  exclusive: z.union([z.literal(true), z.array(z.string())]).optional(),
  /** How many items of a `for_each` are under way at a time. The next starts when one ends or is held up. */
  at_once: z.union([z.int().min(1), z.string()]).optional(),
  /** Starts a stage of the run's track, which lasts until the next step that has one. */
  stage: wordsSchema.optional(),
  upstream: z.string().optional(),
  when: condition.optional(),
  on_fail: z
    .union([
      z.string().transform((to): { to: string; max?: number; then?: 'ask' } => ({ to })),
      z.strictObject({
        to: z.string(),
        max: z.int().min(0).optional(),
        then: z.literal('ask').optional(),
      }),
    ])
    .optional(),
  human_review: condition.default(false),
  reviewers: reviewRuleSchema.shape.reviewers,
  approvals: reviewRuleSchema.shape.approvals,
  /** Overrides the skill's. */
  idempotent: z.boolean().optional(),
});
export type Step = z.infer<typeof stepSchema>;

export const workflowSchema = z.strictObject({
  name: z.string().min(1),
  description: wordsSchema.optional(),
  trigger: z.union([triggerSchema, z.array(triggerSchema).min(1)]).optional(),
  inputs: z.array(fieldSchema).default([]),
  steps: z.array(stepSchema).min(1),
});
export type Workflow = z.infer<typeof workflowSchema>;

export const allSteps = (steps: readonly Step[]): Step[] =>
  steps.flatMap((step) => [step, ...allSteps(step.steps ?? [])]);
