import { z } from 'zod';
import { messageSchema, wordsSchema } from '../../text/message-schema';
import { worded } from '../../text/schema-issues';
import { exceptionSchema } from '../run/outputs';
import { memorySchema } from '../settings/memory';
import { commandsSchema } from '../settings/settings';
import { findingSchema, placeSchema } from './finding';
import { storySchema } from './story';

const criterionSchema = z.object({
  index: z.int().min(1).describe("The criterion's number in story.md, from 1."),
  met: z.boolean(),
  evidence: z.string().describe('What you ran or saw.'),
  test: z
    .object({ file: z.string(), name: z.string() })
    .optional()
    .describe('Your acceptance test for it: its path in the repository, and its own title.'),
  screenshot: z.string().optional().describe('The screenshot that shows it.'),
  untested: z.string().optional().describe('Without a test: why none can show it.'),
});
export type Criterion = z.infer<typeof criterionSchema>;

const taskSchema = storySchema
  .pick({
    id: true,
    title: true,
    description: true,
    priority: true,
    criteria: true,
    dependsOn: true,
  })
  .extend({
    files: z
      .array(z.string().min(1))
      .describe('Paths or globs of what it adds, changes or deletes.'),
  });
export type PlannedTask = z.infer<typeof taskSchema>;

const NAMED_TYPES: Record<string, z.ZodType> = {
  string: z.string(),
  bool: z.boolean(),
  number: z.number(),
  object: z.record(z.string(), z.unknown()),
  story: storySchema,
  task: taskSchema,
  finding: findingSchema,
  place: placeSchema,
  memory: memorySchema,
  commands: commandsSchema,
  criterion: criterionSchema,
  exception: exceptionSchema,
};

/** The schema for a type as a skill writes it, such as `list[string]`. */
export function schemaOfType(type: string): z.ZodType | undefined {
  const element = /^list\[(.+)\]$/.exec(type)?.[1];
  if (element === undefined) {
    return Object.hasOwn(NAMED_TYPES, type) ? NAMED_TYPES[type] : undefined;
  }
  const schema = schemaOfType(element.trim());
  return schema && z.array(schema);
}

export const fieldSchema = z.strictObject({
  name: z.string().min(1),
  type: z
    .string()
    .refine(
      schemaOfType,
      worded(
        `Use one of ${Object.keys(NAMED_TYPES).join(', ')}, or list[…] of one.`,
        `请使用 ${Object.keys(NAMED_TYPES).join('、')} 之一，或其 list[…]。`,
      ),
    )
    .default('string'),
  /** What a form shows in place of the name. */
  title: wordsSchema.optional(),
  description: z.string().optional(),
  /** Inputs are optional unless they say so; outputs are required unless they say not. */
  required: z.boolean().optional(),
  default: z.unknown().optional(),
});

/** An input is described to people, so in either language; an output is described to an agent. */
export const workflowInputSchema = fieldSchema.extend({
  description: z.union([z.string(), messageSchema]).optional(),
});
export type WorkflowInput = z.infer<typeof workflowInputSchema>;
