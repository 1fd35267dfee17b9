import { z } from 'zod';
import { followUp, openFeedback } from '../../control/delivery/follow-up';
import { pullRequestState } from '../../control/delivery/pull-request-state';
import { offeredWorkflows } from '../../control/views/built-ins';
import { listWorkflows, workflowActivity } from '../../control/views/workflows';
import { projectProcedure, router, runProcedure, userProcedure } from '../trpc';

export const workflowsRouter = router({
  offered: userProcedure.query(() => offeredWorkflows()),
  list: projectProcedure('viewer').query(({ ctx, input }) =>
    listWorkflows(ctx.control, input.projectId),
  ),
  activity: projectProcedure('viewer').query(({ ctx, input }) =>
    workflowActivity(ctx.control, input.projectId),
  ),
  pullRequestState: runProcedure('viewer').query(({ ctx, input }) =>
    pullRequestState(ctx.control, input.runId),
  ),
  feedback: runProcedure('member').query(({ ctx, input }) =>
    openFeedback(ctx.control, input.runId),
  ),
  followUp: runProcedure('member')
    .input(z.object({ ids: z.array(z.string()).optional() }))
    .mutation(({ ctx, input }) => followUp(ctx.control, ctx.actor, input)),
});
