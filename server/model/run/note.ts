import { z } from 'zod';

/**
 * Something that a step must take into account. Adding one is the only way to make a step run
 * again.
 */
export const noteSchema = z.object({
  kind: z.enum(['failure', 'rejection', 'answer', 'retry', 'revision', 'message']),
  /** The path of the step that it is about. */
  from: z.string(),
  text: z.string(),
  /** The round that it is meant for. */
  round: z.number(),
  /**
   * For an answer: the command that it allows or refuses. `used`: an agent has been started with
   * that yes.
   */
  command: z
    .object({ text: z.string(), granted: z.boolean(), used: z.boolean().optional() })
    .optional(),
  /** For a failure: a digest of each test or criterion that failed. */
  faults: z.array(z.string()).optional(),
  /** From here on the step is done by the project's stronger model. */
  stronger: z.boolean().optional(),
});
export type Note = z.infer<typeof noteSchema>;

/** What stands before the person's words in the text of an answer. */
export const answerLead = (question: string): string => `Question: ${question}\n\nAnswer: `;
