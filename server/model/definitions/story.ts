import { z } from 'zod';
import { MAX_ID_LENGTH, PRIORITIES } from './story-limits';

export const storySchema = z.object({
  id: z.string().trim().min(1).max(MAX_ID_LENGTH),
  title: z.string().trim().min(1),
  description: z.string(),
  priority: z.enum(PRIORITIES),
  criteria: z.array(z.string()),
  dependsOn: z.array(z.string()),
  page: z.boolean().optional().describe('Whether a person can see this story in a browser.'),
  preserves: z
    .boolean()
    .optional()
    .describe(
      'True for a story that changes no behaviour, such as a refactoring, and so needs no test that fails without it.',
    ),
  bug: z.boolean().optional().describe('True for a story that mends a fault in what is there.'),
  size: z
    .enum(['small', 'normal'])
    .optional()
    .describe(
      '`small`, with `files`, where a design would add nothing. It is then coded with none.',
    ),
  files: z
    .array(z.string())
    .optional()
    .describe('For a small story: every path that it may change, its tests included.'),
  citations: z
    .array(z.string())
    .optional()
    .describe('The passages of PRD.md that it implements, each quoted word for word.'),
  follows: z
    .string()
    .optional()
    .describe('For a follow-up: the landed story whose work it changes.'),
  done: z
    .boolean()
    .optional()
    .describe('Set by the harness for work that was finished before this run.'),
});
export type Story = z.infer<typeof storySchema>;
