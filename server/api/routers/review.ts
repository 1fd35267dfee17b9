import { z } from 'zod';
import { deliveredPart } from '../../control/delivery/delivered-early';
import {
  listThreads,
  newThreadSchema,
  remarkText,
  reply,
  setResolved,
  startThread,
} from '../../control/gates/comments';
import { commitsIn, diffOfVersions, sourceAt } from '../../control/views/changes';
import { codeSchema } from '../../model/run/outcome';
import { router, runProcedure } from '../trpc';

export const reviewRouter = router({
  threads: runProcedure('viewer').query(({ ctx, input }) =>
    listThreads(ctx.control.db, input.runId),
  ),
  diffOfVersions: runProcedure('viewer')
    .input(z.object({ earlier: codeSchema, later: codeSchema }))
    .query(({ ctx, input }) => diffOfVersions(ctx.control, input)),
  commits: runProcedure('viewer')
    .input(z.object({ range: codeSchema }))
    .query(({ ctx, input }) => commitsIn(ctx.control, input.runId, input.range)),
  source: runProcedure('viewer')
    .input(z.object({ commit: codeSchema.shape.head, file: z.string().regex(/^[^\0]{1,4096}$/) }))
    .query(({ ctx, input }) => sourceAt(ctx.control, input)),
  deliveredPart: runProcedure('viewer').query(({ ctx, input }) =>
    deliveredPart(ctx.control, input.runId),
  ),
  comment: runProcedure('viewer')
    .input(newThreadSchema)
    .mutation(({ ctx, input }) => startThread(ctx.control, ctx.actor, input)),
  reply: runProcedure('viewer')
    .input(z.object({ threadId: z.int(), text: remarkText }))
    .mutation(({ ctx, input }) => reply(ctx.control, ctx.actor, input)),
  resolve: runProcedure('member')
    .input(z.object({ threadId: z.int(), resolved: z.boolean() }))
    .mutation(({ ctx, input }) => setResolved(ctx.control, input)),
});
