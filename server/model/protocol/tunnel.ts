import { z } from 'zod';

/** Bytes for one connection, in base64. Without `data`, that side has closed it. */
export const frameSchema = z.object({ connection: z.int(), data: z.string().optional() });
export type Frame = z.infer<typeof frameSchema>;
