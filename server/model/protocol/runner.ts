import { z } from 'zod';
import { worded } from '../../text/schema-issues';

/** The runner that the server starts beside itself. */
export const LOCAL_RUNNER = 'local';

export const labelsSchema = z
  .array(
    z
      .string()
      .regex(
        /^\w[\w.-]{0,39}$/,
        worded(
          'A label has letters, digits, ".", "-" and "_".',
          '标签只能包含字母、数字、“.”、“-”和“_”。',
        ),
      ),
  )
  .max(20);

export const greetingSchema = z.object({
  version: z.string().max(100),
  labels: labelsSchema,
  slots: z.int().min(1).max(256),
});
export type Greeting = z.infer<typeof greetingSchema>;

export const splitLabels = (text = ''): string[] => text.split(/[\s,]+/).filter(Boolean);

export const MOST_IDS = 500;

/** The runs and projects that a runner has files of. */
export const keptSchema = z.object({
  runIds: z.array(z.string()).max(MOST_IDS),
  projectIds: z.array(z.string()).max(MOST_IDS),
});
export type Kept = z.infer<typeof keptSchema>;
