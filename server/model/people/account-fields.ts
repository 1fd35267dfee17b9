import { z } from 'zod';
import { worded } from '../../text/schema-issues';
import { PASSWORD_LENGTH, ROLES } from './access';

export const roleSchema = z.enum(ROLES);

export const emailSchema = z.string().trim().toLowerCase().pipe(z.email().max(254));
export const nameSchema = z
  .string()
  .trim()
  .min(1)
  .max(80)
  .refine((name) => !/\p{Cc}/u.test(name), worded('Write it on one line.', '请写在同一行内。'));

export const passwordSchema = z.string().min(PASSWORD_LENGTH.min).max(PASSWORD_LENGTH.max);

export const reviewRuleSchema = z.strictObject({
  /** Only these people decide the gate. */
  reviewers: z.array(emailSchema).min(1).max(50).optional(),
  /** How many must approve: by default every named reviewer, or any one member. */
  approvals: z.int().min(1).max(50).optional(),
});
export type ReviewRule = z.infer<typeof reviewRuleSchema>;
