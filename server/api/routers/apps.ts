import { z } from 'zod';
import { hasApp, linkToApp, openApp } from '../../control/delivery/apps';
import { router, runProcedure } from '../trpc';

export const appsRouter = router({
  possible: runProcedure('viewer').query(({ ctx, input }) => hasApp(ctx.control, input.runId)),
  open: runProcedure('viewer')
    .input(z.object({ path: z.string().optional() }))
    .mutation(({ ctx, input }) => openApp(ctx.control, ctx.actor, input)),
  /** `runId` is the id that `open` gave. */
  link: runProcedure('viewer').query(({ ctx: { control, actor, session }, input }) =>
    linkToApp(control, { userId: actor.id, sessionId: session?.id }, input.runId),
  ),
});
