import { z } from 'zod';
import { loadRun } from '../../control/core/live-run';
import {
  discardProposal,
  editPlan,
  planEditSchema,
  undoDiscard,
} from '../../control/runs/change-plan';
import { previewUploads, uploadsSchema } from '../../control/runs/documents';
import { revisePlan } from '../../control/runs/revise-plan';
import { planView, prdPassages, traceView } from '../../control/views/plan';
import { projectProcedure, router, runProcedure } from '../trpc';

export const planRouter = router({
  get: runProcedure('viewer').query(async ({ ctx, input }) =>
    planView(await loadRun(ctx.control, input.runId)),
  ),
  trace: runProcedure('viewer').query(async ({ ctx, input }) =>
    traceView(ctx.control, await loadRun(ctx.control, input.runId)),
  ),
  passages: runProcedure('viewer')
    .input(z.object({ hash: z.string() }))
    .query(({ ctx, input }) => prdPassages(ctx.control, input.runId, input.hash)),

  /** Changes nothing. It is a mutation because files do not fit in an address. */
  preview: projectProcedure('member')
    .input(uploadsSchema)
    .mutation(({ input }) => previewUploads(input)),
  edit: runProcedure('member')
    .input(planEditSchema)
    .mutation(async ({ ctx, input }) => planView(await editPlan(ctx.control, ctx.actor, input))),
  revise: runProcedure('member')
    .input(uploadsSchema)
    .mutation(({ ctx, input }) => revisePlan(ctx.control, ctx.actor, input)),
  discard: runProcedure('member')
    .input(z.object({ version: z.string().optional() }))
    .mutation(({ ctx, input }) => discardProposal(ctx.control, ctx.actor, input)),
  undoDiscard: runProcedure('member').mutation(({ ctx, input }) =>
    undoDiscard(ctx.control, ctx.actor, input.runId),
  ),
});
