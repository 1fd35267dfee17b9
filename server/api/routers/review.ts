import { z } from 'zod';
import {
  listThreads,
  newThreadSchema,
  remarkText,
  reply,
  setResolved,
  startThread,
} from '../../control/gates/comments';
import { router, runProcedure } from '../trpc';

export const reviewRouter = router({
  threads: runProcedure('viewer').query(({ ctx, input }) =>
    listThreads(ctx.control.db, input.runId),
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
