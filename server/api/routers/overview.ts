import { runAttempts, runScreenshots } from '../../control/views/activity';
import { needsOf, needsYou } from '../../control/views/needs-you';
import { router, runProcedure, userProcedure } from '../trpc';

export const overviewRouter = router({
  needsYou: userProcedure.query(({ ctx }) => needsOf(ctx.control, ctx.actor)),
  needsInRun: runProcedure('viewer').query(({ ctx, input }) =>
    needsYou(ctx.control, { id: input.runId }),
  ),
  attempts: runProcedure('viewer').query(({ ctx, input }) => runAttempts(ctx.control, input.runId)),
  screenshots: runProcedure('viewer').query(({ ctx, input }) =>
    runScreenshots(ctx.control, input.runId),
  ),
});
