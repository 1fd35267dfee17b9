import { doingNow, runAttempts, runScreenshots } from '../../control/views/activity';
import { needsOf, needsYou } from '../../control/views/needs-you';
import { recentRecaps } from '../../control/views/recaps';
import { setbacksOf, troublesIn } from '../../control/views/setbacks';
import { projectsOf } from '../../model/people/access';
import { router, runProcedure, userProcedure } from '../trpc';

export const overviewRouter = router({
  needsYou: userProcedure.query(({ ctx }) => needsOf(ctx.control, ctx.actor)),
  needsInRun: runProcedure('viewer').query(({ ctx, input }) =>
    needsYou(ctx.control, { id: input.runId }),
  ),
  attempts: runProcedure('viewer').query(({ ctx, input }) => runAttempts(ctx.control, input.runId)),
  doing: runProcedure('viewer').query(({ ctx, input }) => doingNow(ctx.control, input.runId)),
  troubles: runProcedure('viewer').query(async ({ ctx, input }) =>
    troublesIn(await setbacksOf(ctx.control, input.runId)),
  ),
  recaps: userProcedure.query(({ ctx }) => recentRecaps(ctx.control, projectsOf(ctx.actor))),
  screenshots: runProcedure('viewer').query(({ ctx, input }) =>
    runScreenshots(ctx.control, input.runId),
  ),
});
