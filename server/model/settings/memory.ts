import { z } from 'zod';

export const MEMORY_KINDS = ['fact', 'feedback', 'decision', 'retrospective'] as const;
export const MAX_MEMORY_CHARACTERS = 600;

export const memorySchema = z.object({
  kind: z.enum(MEMORY_KINDS),
  text: z.string().trim().min(1).max(MAX_MEMORY_CHARACTERS),
});
export type Lesson = z.infer<typeof memorySchema>;

/** `by` is a person's name; `path` is a step of the run. */
export interface MemorySource {
  cause: 'person' | 'rejection' | 'failure' | 'run' | 'agent';
  by?: string;
  runId?: string;
  runTitle?: string;
  path?: string;
}
