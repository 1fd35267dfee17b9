import { z } from 'zod';
import { addRunner, drainRunner, fleetView, revokeRunner } from '../../control/admin/runners';
import { nameSchema } from '../../model/people/account-fields';
import { ownerProcedure, router } from '../trpc';

const named = z.object({ name: nameSchema });

/** A runner is given any project's code and secrets, so only the owner adds one. */
export const fleetRouter = router({
  list: ownerProcedure.query(({ ctx }) => fleetView(ctx.control)),
  add: ownerProcedure
    .input(named.extend({ replace: z.boolean().optional() }))
    .mutation(({ ctx, input }) => addRunner(ctx.control, input)),
  drain: ownerProcedure
    .input(named.extend({ draining: z.boolean() }))
    .mutation(({ ctx, input }) => drainRunner(ctx.control, input)),
  revoke: ownerProcedure
    .input(named)
    .mutation(({ ctx, input }) => revokeRunner(ctx.control, input.name)),
});
