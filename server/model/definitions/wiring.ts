import { z } from 'zod';
import { pluck } from '../../text/expressions/references';
import { worded } from '../../text/schema-issues';

/** `step.output`, such as `review.files`. */
const outputLink = z
  .string()
  .regex(
    /^[^.\s$]+\.[^.\s]+$/,
    worded(
      'Write it as step.output, such as review.files.',
      '请写作 步骤.输出，例如 review.files。',
    ),
  );

const oneOrMore = (link: z.ZodString) => z.union([link.transform((one) => [one]), z.array(link)]);

/**
 * Which other steps of its group a step builds on. Where there are several, the last one that has
 * run counts.
 */
export const stepWiringSchema = z.strictObject({
  scope: oneOrMore(outputLink)
    .optional()
    .describe(
      "The files that may be changed. `item.files` is the item's own list. On a group, it holds for the group's steps.",
    ),
  claim: oneOrMore(z.string())
    .optional()
    .describe(
      "For an audit: the writing step whose claim it holds against the diff. With it, slow `checks` come after the audit's rules that need no test.",
    ),
  audit: oneOrMore(z.string())
    .optional()
    .describe(
      'For a step that judges criteria: the audits whose exceptions it must accept. All of them count.',
    ),
});
export type StepWiring = z.infer<typeof stepWiringSchema>;

/** Which top-level steps give the run what all its steps share. */
export const workflowWiringSchema = z.strictObject({
  baseline: z.string().optional().describe('The step that tries the checks on the base branch.'),
  plan: outputLink.optional().describe('The stories that people review, edit and revise.'),
});

export function splitLink(link: string): { source: string; field: string } {
  const [source = '', field = ''] = link.split('.');
  return { source, field };
}

/**
 * The last list that the links lead to. `valueOf` gives a step's outputs by its id, and the item
 * for `item`.
 */
export function followLinks(
  links: string[] = [],
  valueOf: (source: string) => unknown,
): unknown[] | undefined {
  for (const link of links.toReversed()) {
    const { source, field } = splitLink(link);
    const value = pluck(valueOf(source), [field]);
    if (Array.isArray(value)) return value;
  }
  return undefined;
}
