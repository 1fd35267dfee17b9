import { z } from 'zod';
import { dismissEntries, listBacklog } from '../../control/memory/backlog';
import { startFromBacklog } from '../../control/runs/from-backlog';
import { newRunSchema } from '../../control/runs/start-run';
import { projectProcedure, router } from '../trpc';

const ids = z.array(z.int()).min(1).max(500);

export const backlogRouter = router({
  list: projectProcedure('viewer').query(({ ctx, input }) =>
    listBacklog(ctx.control, input.projectId),
  ),
  start: projectProcedure('member')
    .input(z.object({ ids, baseBranch: newRunSchema.shape.baseBranch }))
    .mutation(({ ctx, input }) => startFromBacklog(ctx.control, ctx.actor, input)),
  dismiss: projectProcedure('member')
    .input(z.object({ ids, dismissed: z.boolean().default(true) }))
    .mutation(({ ctx, input }) => dismissEntries(ctx.control, input.projectId, input)),
});
