import { z } from 'zod';
import { messageSchema } from '../../text/message-schema';
import { storySchema } from '../definitions/story';
import { noteSchema } from './note';
import { codeSchema, errorKindSchema, verdictSchema } from './outcome';

const spendSchema = z.object({ usd: z.number(), tokens: z.number() });

/** A verdict stands while the step's inputs have the digest `inputs`. */
const resultSchema = z.object({
  /** The id of the attempt, or a digest where none was needed. */
  version: z.string(),
  inputs: z.string(),
  verdict: verdictSchema,
});
export type Result = z.infer<typeof resultSchema>;

const activeAttemptSchema = z.object({
  id: z.string(),
  inputs: z.string(),
  /**
   * The group whose commits it works on, and that group's code generation, which changes when they
   * are thrown away.
   */
  owner: z.string(),
  codeGeneration: z.string(),
  effect: z.enum(['moves', 'lands']).optional(),
  /** It has effects outside the repository, and is not safe to repeat. */
  onlyOnce: z.boolean().optional(),
  /** The agent that does it, and that provider's epoch when it began. */
  provider: z.object({ agent: z.string(), epoch: z.number() }).optional(),
});
export type ActiveAttempt = z.infer<typeof activeAttemptSchema>;

/** Attempts in a row that gave no verdict. */
const retryStateSchema = z.object({
  inputs: z.string(),
  errors: z.array(errorKindSchema),
  reason: messageSchema,
  /** What the next attempt is told. */
  complaint: z.string().optional(),
  next: z.union([
    z.object({ kind: z.literal('retry'), at: z.number() }),
    z.object({ kind: z.enum(['afterLanding', 'block']) }),
  ]),
});
export type RetryState = z.infer<typeof retryStateSchema>;

/** What a run has learnt about the service behind one of its agents. */
const providerStateSchema = z.object({
  /**
   * Attempts at once, where that is fewer than the run's slots. Each success adds 1/limit, so it
   * grows by one after a full set.
   */
  limit: z.number().optional(),
  /**
   * Raised each time the limit is halved, so that attempts which were already running do not halve
   * it again.
   */
  epoch: z.number().optional(),
  /** When the failures that count towards the breaker happened. */
  failures: z.array(z.number()).optional(),
  /** A `brief` pause, as for a rate limit, is waited out even by a role that has a fallback. */
  pause: z
    .object({ cause: messageSchema, until: z.number().optional(), brief: z.boolean().optional() })
    .optional(),
  /** When the provider's own limit on the credential ends. Other runs on it wait as long. */
  limitedUntil: z.number().optional(),
  /** The end of a pause that a person lifted, so that no other run brings it back. */
  liftedUntil: z.number().optional(),
});
export type ProviderState = z.infer<typeof providerStateSchema>;

const storedFileSchema = z.object({ name: z.string(), hash: z.string(), size: z.number() });

/** Where a person's edit and a newer version could not both be kept, and what was done. */
const planConflictSchema = z.object({
  kind: z.enum([
    'overruled',
    'reshaped',
    'dropped',
    'removed',
    'returned',
    'renamed',
    'cycle',
    'landed',
  ]),
  id: z.string(),
  other: z.string().optional(),
  /** The version that gave way, which a person may put back. */
  lost: storySchema.optional(),
});
export type PlanConflict = z.infer<typeof planConflictSchema>;

const planChanges = {
  edits: z
    .array(
      z.object({ id: z.string(), before: storySchema.optional(), after: storySchema.optional() }),
    )
    .optional(),
  /** The last revision of the PRD, whose list (or lack of one) replaces the run's own. */
  revised: z
    .object({
      /** Its list as it was given, under the plan's ids. */
      source: z.array(storySchema).optional(),
      /** The list's own id of each story whose id in the plan is another. */
      listIds: z.record(z.string(), z.string()).optional(),
      /** Its list merged with the plan, for the splitter. */
      listed: z.array(storySchema).optional(),
      intake: z.unknown(),
    })
    .optional(),
  /** For the next person who decides on the plan. */
  conflicts: z.array(planConflictSchema).optional(),
};

const stepAsItWas = { result: resultSchema, notes: z.array(noteSchema), approved: z.string() };

/** A change that waits at a gate, whether or not the step has one of its own. */
const proposalSchema = z.object({
  /** What discarding it goes back to. */
  before: z.object({ ...stepAsItWas, plan: z.object(planChanges) }).partial(),
  /** The run's documents once it is approved. */
  documents: z.array(storedFileSchema).optional(),
  /** The PRD that the splitter's last plan was made from, if that is not the one in force. */
  previous: storedFileSchema.optional(),
});

/** What people have done to the step that makes the plan. */
const planStateSchema = z.object({
  ...planChanges,
  proposal: proposalSchema.optional(),
  /** The change that was last discarded. It can be brought back while the plan is at `version`. */
  discarded: z
    .object({
      ...stepAsItWas,
      version: z.string(),
      plan: z.object({ ...planChanges, proposal: proposalSchema.optional() }),
    })
    .partial()
    .optional(),
  /** The stories that were last approved or sent back. */
  decided: z.array(storySchema).optional(),
});
export type PlanState = z.infer<typeof planStateSchema>;

const ofAnyStep = {
  notes: z.array(noteSchema),
  /** The answer of its `when`, for these inputs. */
  condition: z.object({ inputs: z.string(), holds: z.boolean() }),
  /** The version that a person approved. */
  approved: z.string(),
  /** `taken` names the branch on which a person works, and the commit that it started at. */
  stopped: z.object({
    by: z.string(),
    taken: z
      .object({ branch: z.string(), commit: z.string(), codeGeneration: z.string() })
      .optional(),
  }),
  spent: spendSchema,
  /**
   * Of a top-level step that a restarted run took over: the attempts that earlier runs made within
   * it.
   */
  inherited: z.array(z.string()),
};

const ofLeaf = {
  attempt: activeAttemptSchema,
  retryState: retryStateSchema,
  /** When it failed on these inputs, for a skill that has a `retry` of its own. */
  failures: z.object({ skill: z.string(), inputs: z.string(), at: z.array(z.number()) }),
  /** Attempts that were cut off, whose edits and conversations the next one goes on from. */
  interrupted: z.object({
    codeGeneration: z.string(),
    attempts: z.array(z.string()),
    conversations: z.array(z.string()).optional(),
  }),
  /** A commit that a person made, which stands in for the agent's work. */
  byHand: z.object({
    from: z.string(),
    commit: z.string(),
    by: z.string(),
    codeGeneration: z.string(),
  }),
  /**
   * What people said to its agents while they worked. Unlike a note, it starts no new attempt, but
   * later attempts are told too.
   */
  messages: z.array(
    z.object({ attemptId: z.string(), text: z.string(), hasReply: z.boolean().optional() }),
  ),
  result: resultSchema,
  /** The code generation in which it last passed. */
  passedIn: z.string(),
  /** A landing's place in the merge queue, and its verdict while those ahead of it are open. */
  queued: z.object({ inputs: z.string(), at: z.number(), result: resultSchema.optional() }),
  plan: planStateSchema,
};

const ofGroup = {
  round: z.number(),
  /** The round in which a person last granted a fresh allowance of rounds. */
  allowedFrom: z.number(),
  code: codeSchema.extend({ codeGeneration: z.string() }),
};

const ofItem = {
  /** Raised by a restart or a skip, so that what was built on the item is redone. */
  generation: z.number(),
  skipped: z.boolean(),
  landed: z.object({ commit: z.string(), generation: z.string(), codeGeneration: z.string() }),
  /** A landed item whose steps have all passed. They are not read again. */
  finished: z.object({ version: z.string(), outputs: z.record(z.string(), z.unknown()) }),
};

const ofList = {
  /** The last list that this `for_each` was given. It stays in force while a revision waits. */
  list: z.array(z.unknown()),
};

const ofRun = {
  halt: z.union([
    z.object({ kind: z.literal('paused'), by: z.string(), now: z.boolean().optional() }),
    z.object({ kind: z.literal('cancelled'), by: z.string() }),
  ]),
  providers: z.record(z.string(), providerStateSchema),
  spent: spendSchema,
};

const kindOfNode = <Shape extends z.ZodRawShape>(shape: Shape) => z.strictObject(shape).partial();

const runNode = kindOfNode({ ...ofRun, ...ofGroup });
const leafNode = kindOfNode({ ...ofAnyStep, ...ofLeaf });
const groupNode = kindOfNode({ ...ofAnyStep, ...ofGroup });
const listNode = kindOfNode({ ...ofAnyStep, ...ofList });
/** An item is also the leaf or the group that its step is. */
const itemNode = kindOfNode({ ...ofAnyStep, ...ofLeaf, ...ofGroup, ...ofItem });

export type RunNode = z.infer<typeof runNode>;
export type LeafNode = z.infer<typeof leafNode>;
export type GroupNode = z.infer<typeof groupNode>;
export type ListNode = z.infer<typeof listNode>;
export type ItemNode = z.infer<typeof itemNode>;

/** What is stored for one path of a run. Everything else is derived by `decide`. */
export const nodeStateSchema = z.union([leafNode, groupNode, listNode, itemNode, runNode]);
export type NodeState = z.infer<typeof nodeStateSchema>;

/**
 * What a person made of one story. One that they added has no `before`, and one that they removed
 * has no `after`.
 */
export type PlanEdit = NonNullable<PlanState['edits']>[number];
