import { z } from 'zod';

/**
 * What the harness itself writes in a merge commit: a line at the end of a file, or one value in a
 * JSON file.
 */
export const fileEditSchema = z.union([
  z.strictObject({ file: z.string().min(1), append: z.string() }),
  z.strictObject({
    file: z.string().min(1),
    at: z.array(z.union([z.string(), z.int()])).min(1),
    set: z.json(),
  }),
]);
export type FileEdit = z.infer<typeof fileEditSchema>;
