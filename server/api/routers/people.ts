import { z } from 'zod';
import { readAuditLog } from '../../control/people/audit-log';
import {
  describeInvitation,
  invite,
  join,
  joiningSchema,
  listInvitations,
  withdrawInvitation,
} from '../../control/people/invitations';
import {
  listEveryone,
  listMembers,
  removePerson,
  requirePerson,
  setRole,
} from '../../control/people/people';
import { emailSchema, roleSchema } from '../../model/people/account-fields';
import { ownerProcedure, projectProcedure, publicProcedure, router } from '../trpc';

const someone = z.object({ email: emailSchema });
const page = z.object({ cursor: z.int32().nullish() });

export const peopleRouter = router({
  members: projectProcedure('viewer').query(({ ctx, input }) =>
    listMembers(ctx.control, input.projectId),
  ),
  setRole: projectProcedure('admin')
    .input(someone.extend({ role: roleSchema.nullable() }))
    .mutation(({ ctx, input }) => setRole(ctx.control, input)),

  invitations: projectProcedure('admin').query(({ ctx, input }) =>
    listInvitations(ctx.control, input.projectId),
  ),
  invite: projectProcedure('admin')
    .input(someone.extend({ role: roleSchema }))
    .mutation(({ ctx, input }) => invite(ctx.control, ctx.actor, input)),
  withdraw: projectProcedure('admin')
    .input(someone)
    .mutation(({ ctx, input }) => withdrawInvitation(ctx.control, input)),
  /** A mutation, to keep the token out of URLs. */
  readInvitation: publicProcedure
    .input(z.object({ token: z.string() }))
    .mutation(async ({ ctx: { control, caller }, input }) => {
      const invitation = await describeInvitation(control, input.token);
      return {
        ...invitation,
        signedIn: caller.kind === 'user' && caller.actor.email === invitation.email,
      };
    }),
  join: publicProcedure
    .input(joiningSchema)
    .mutation(({ ctx: { control, caller, auth }, input }) => {
      const signedIn = caller.kind === 'user' && caller.session ? caller.actor : undefined;
      return join(control, input, { signedIn, hasOidc: auth.oidcLabel !== undefined });
    }),

  everyone: ownerProcedure.query(({ ctx }) => listEveryone(ctx.control)),
  remove: ownerProcedure
    .input(someone)
    .mutation(({ ctx, input }) => removePerson(ctx.control, input.email)),
  /** For someone who has lost their password. */
  signInLink: ownerProcedure.input(someone).mutation(async ({ ctx, input }) => {
    await requirePerson(ctx.control, input.email);
    return { link: await ctx.auth.signInLink(input.email, '/account') };
  }),

  auditLog: projectProcedure('admin')
    .input(page)
    .query(({ ctx, input }) => readAuditLog(ctx.control, input)),
  wholeAuditLog: ownerProcedure
    .input(page)
    .query(({ ctx, input }) => readAuditLog(ctx.control, input)),
});
