import { z } from 'zod';
import { messageSchema } from '../../text/message-schema';
import type { TestSummary } from './baseline';

const commitSchema = z.string().regex(/^[0-9a-f]{40,64}$/);

/** A group's commits. Its diff is `base..head`. */
export const codeSchema = z.object({ base: commitSchema, head: commitSchema });
export type Code = z.infer<typeof codeSchema>;

/** One landing: `head` merged onto `onto` gives `candidate`. */
const mergeSchema = z.object({ onto: commitSchema, head: commitSchema, candidate: commitSchema });
export type Merge = z.infer<typeof mergeSchema>;

export const errorKindSchema = z.enum([
  'unusable', // no result, or one that does not fit its schema
  'crash',
  'timeout',
  'outage',
  'rate_limit',
  'quota',
  'credentials',
  'budget', // it spent all that it was allowed
  'disk', // it failed while the disk was full
  'lost', // its runner went away
  'stopped',
  'premature', // its unlanded dependencies conflict with each other
  'outdated', // the branch that it built on has moved
]);
export type ErrorKind = z.infer<typeof errorKindSchema>;

const verdict = {
  outputs: z.record(z.string(), z.unknown()),
  /** The commits that the step looked at or, if it moves the head, left. */
  code: codeSchema.optional(),
  /** For a step that moves the run's head: the verdict holds only on top of this commit. */
  onto: commitSchema.optional(),
};

export const verdictSchema = z.discriminatedUnion('kind', [
  z.object({
    kind: z.literal('passed'),
    ...verdict,
    candidate: commitSchema.optional(),
    /** For a landing: those ahead of it that its candidate holds, and last its own. */
    merges: z.array(mergeSchema).optional(),
  }),
  /**
   * The work is not good enough. `detail` is for the agent that repairs it. `overruled`: the agent
   * had claimed a pass.
   */
  z.object({
    kind: z.literal('failed'),
    ...verdict,
    reason: messageSchema,
    detail: z.string(),
    overruled: z.boolean().optional(),
  }),
  /** With `command`, the question is whether that command may be run. */
  z.object({
    kind: z.literal('asked'),
    ...verdict,
    question: z.string(),
    command: z.string().optional(),
  }),
  /** No agent can mend this; a person must change something and try again. */
  z.object({ kind: z.literal('stuck'), reason: messageSchema, badInput: z.boolean().optional() }),
]);
export type Verdict = z.infer<typeof verdictSchema>;

export const outcomeSchema = z.discriminatedUnion('kind', [
  ...verdictSchema.options,
  /** The attempt gave no verdict. It never costs a round. */
  z.object({
    kind: z.literal('error'),
    error: errorKindSchema,
    reason: messageSchema,
    retryAt: z.number().optional(),
  }),
]);
export type Outcome = z.infer<typeof outcomeSchema>;

/** `costUsd` is null where the provider does not say. */
export const usageSchema = z.object({
  inputTokens: z.int(),
  outputTokens: z.int(),
  cachedTokens: z.int(),
  costUsd: z.number().nullable(),
});
export type Usage = z.infer<typeof usageSchema>;

/** One entry of the `checks` output of every step that runs the project's checks. */
export interface CheckResult {
  name: string;
  command: string;
  commit: string;
  passed: boolean;
  /** It passed on this tree earlier in the run, and was not run again. */
  remembered: boolean;
  /** It failed, then passed on the same tree. */
  flaky: boolean;
  milliseconds: number;
  /** Where it wrote a JUnit report. */
  tests?: TestSummary;
}
