import { z } from 'zod';

export const exceptionSchema = z.object({ path: z.string(), reason: z.string() });
export type Exception = z.infer<typeof exceptionSchema>;

/** A team's own skill may use one of these names for something else. */
const ifItFits = <Schema extends z.ZodType>(schema: Schema) => schema.optional().catch(undefined);

/**
 * A writing step's outputs. `changed` is the harness's own record of the attempt, and the rest is
 * the agent's word.
 */
export const claimSchema = z.object({
  changed: z.array(z.string()),
  files_touched: ifItFits(z.array(z.string())),
  exceptions: ifItFits(z.array(exceptionSchema)),
  untested: ifItFits(z.string()),
  disputes: ifItFits(z.array(exceptionSchema)),
});
export type Claim = z.infer<typeof claimSchema>;
export const NO_CLAIM: Claim = { changed: [] };

/** The outputs of an audit that passed. */
export const auditOutputsSchema = z.object({
  proof: z.string(),
  to_accept: z.array(exceptionSchema),
  summary: z.string(),
  /** The story's functions that can be emptied without any of its tests noticing. */
  unnoticed: z.array(z.string()).optional(),
});
export type AuditOutputs = z.infer<typeof auditOutputsSchema>;
