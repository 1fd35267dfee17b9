import { z } from 'zod';
import { hasLocalRunner } from '../../control/core/runners';
import { teamFacts } from '../../control/views/team';
import { agentStatuses } from '../../system/agent-status';
import { diagnose, selfTest } from '../../system/doctor';
import { forgetCredential, saveCredential } from '../../system/sign-in/saved';
import { signInStatus } from '../../system/sign-in/status';
import { ownerProcedure, projectProcedure, router, userProcedure } from '../trpc';

export const systemRouter = router({
  me: userProcedure.query(({ ctx }) => ctx.actor),
  team: userProcedure.query(({ ctx }) => teamFacts(ctx.control)),
  doctor: ownerProcedure.query(({ ctx }) => diagnose(ctx.control.home)),
  /** Empty where agents run only on other machines. */
  agents: projectProcedure('admin').query(({ ctx }) =>
    hasLocalRunner() ? agentStatuses(ctx.control.home) : [],
  ),
  selfTest: ownerProcedure.query(({ ctx }) => selfTest(ctx.control.home)),
  modelSignIn: ownerProcedure.query(async ({ ctx }) => ({
    ...(await signInStatus(ctx.control.home)),
    runsAgents: hasLocalRunner(),
  })),
  saveModelSignIn: ownerProcedure
    .input(z.object({ secret: z.string().max(10_000) }))
    .mutation(({ ctx, input }) => saveCredential(ctx.control.home, input.secret)),
  forgetModelSignIn: ownerProcedure.mutation(({ ctx }) => forgetCredential(ctx.control.home)),
  signInLink: ownerProcedure
    .input(z.object({ next: z.string().startsWith('/') }))
    .mutation(({ ctx, input }) => ctx.auth.signInLink(ctx.actor.email, input.next)),
});
