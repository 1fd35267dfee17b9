import { z } from 'zod';

export const anchorSchema = z.discriminatedUnion('kind', [
  z.object({
    kind: z.literal('text'),
    file: z.string().max(4096),
    artifactId: z.int(),
    /** How often the quoted words stand in the document before this place. */
    occurrence: z.int().min(0).optional(),
    /** For words that stand in several places, the heading above this one. */
    heading: z.string().max(300).optional(),
  }),
  /** The story as a whole. */
  z.object({ kind: z.literal('story'), file: z.literal('story.md') }),
  /** Lines of the diff that ends at `head`. Removed lines are numbered as they were before. */
  z.object({
    kind: z.literal('lines'),
    file: z.string().max(4096),
    head: z.string().max(64),
    side: z.enum(['before', 'after']),
    from: z.int().min(1),
    to: z.int().min(1),
  }),
]);
export type Anchor = z.infer<typeof anchorSchema>;
