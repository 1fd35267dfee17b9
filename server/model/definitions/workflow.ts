import { z } from 'zod';
import { wordsSchema } from '../../text/message-schema';
import { worded } from '../../text/schema-issues';
import { reviewRuleSchema } from '../people/account-fields';
import { workflowInputSchema } from './fields';
import { triggerSchema } from './trigger';
import { stepWiringSchema, workflowWiringSchema } from './wiring';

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

const sendBackSchema = z.strictObject({
  to: z.string(),
  max: z.int().min(0).optional(),
  then: z.literal('ask').optional(),
  /** An earlier step to go back to instead, when the condition holds. */
  further: z.strictObject({ to: z.string(), when: z.string() }).optional(),
});

export const stepSchema = z.strictObject({
  id: stepId,
  /** What people see in place of the id. */
  title: wordsSchema.optional(),
  skill: z.string().optional(),
  agent: z.string().optional(),
  params: z.record(z.string(), z.unknown()).default({}),
  /** Outputs that stand in for the step's first attempt, when every one of them has a value. */
  given: z.record(z.string(), z.unknown()).optional(),
  wiring: stepWiringSchema.optional(),
  depends_on: z.array(z.string()).default([]),
  get steps() {
    return z.array(stepSchema).min(1).optional();
  },
  for_each: z.union([z.string(), z.array(z.unknown())]).optional(),
  /** Globs that only one item writes at a time; `true` means every file. */
  exclusive: z.union([z.literal(true), z.array(z.string())]).optional(),
  /**
   * How many items of a `for_each` are under way at a time. The next starts when one ends or is
   * held up.
   */
  at_once: z.union([z.int().min(1), z.string()]).optional(),
  /** Starts a stage of the run's track, which lasts until the next step that has one. */
  stage: wordsSchema.optional(),
  upstream: z.string().optional(),
  when: condition.optional(),
  /** For a group: if it is blocked, it is skipped, and its commits are left out. */
  optional: z.boolean().optional(),
  on_fail: z
    .union([z.string().transform((to): z.infer<typeof sendBackSchema> => ({ to })), sendBackSchema])
    .optional(),
  human_review: condition.default(false),
  /** The name under which the `reviews` setting finds this step's gate. */
  gate: z.string().optional(),
  reviewers: reviewRuleSchema.shape.reviewers,
  approvals: reviewRuleSchema.shape.approvals,
  /** Overrides the skill's. */
  idempotent: z.boolean().optional(),
});
/** A step as its file has it, before it is checked. */
export type WrittenStep = z.infer<typeof stepSchema>;

type CommonToSteps = Omit<WrittenStep, 'skill' | 'steps'>;

export interface LeafStep extends CommonToSteps {
  skill: string;
  steps?: undefined;
  /**
   * It is outside the workflow's order, and runs when a person asks for it, also in a paused run.
   */
  onRequest?: true;
}

export interface GroupStep extends CommonToSteps {
  skill?: undefined;
  steps: Step[];
  onRequest?: undefined;
}

export type Step = LeafStep | GroupStep;

export const workflowSchema = z.strictObject({
  name: z.string().min(1),
  title: wordsSchema.optional(),
  description: wordsSchema.optional(),
  /** For a built-in workflow that a project's page offers. */
  offer: z
    .strictObject({
      position: z.int(),
      hint: wordsSchema.optional(),
      /** Whether the form takes a PRD or a description, besides the inputs. */
      document: z.boolean().default(true),
    })
    .optional(),
  wiring: workflowWiringSchema.optional(),
  /** Whatever has landed is fit to deliver, without the steps that follow. */
  early_delivery: z.boolean().optional(),
  trigger: z.union([triggerSchema, z.array(triggerSchema).min(1)]).optional(),
  inputs: z.array(workflowInputSchema).default([]),
  steps: z.array(stepSchema).min(1),
});
export type WrittenWorkflow = z.infer<typeof workflowSchema>;

export interface Workflow extends WrittenWorkflow {
  steps: Step[];
}

export function allSteps<Each extends { steps?: Each[] }>(steps: readonly Each[]): Each[] {
  return steps.flatMap((step) => [step, ...allSteps(step.steps ?? [])]);
}

export const DEFAULT_WORKFLOW = 'prd';
