import { z } from 'zod';
import {
  createApiToken,
  listApiTokens,
  newApiTokenSchema,
  revokeApiToken,
} from '../../control/people/api-tokens';
import { dismissMention, listMentions } from '../../control/people/mentions';
import { setPassword, updateProfile } from '../../control/people/people';
import { emailSchema, nameSchema, passwordSchema } from '../../model/people/account-fields';
import { personProcedure, publicProcedure, router } from '../trpc';

export const accountRouter = router({
  signInOptions: publicProcedure.query(({ ctx }) => ({ oidc: ctx.auth.oidcLabel })),
  update: personProcedure
    .input(z.object({ name: nameSchema, email: emailSchema.optional() }))
    .mutation(({ ctx, input }) => updateProfile(ctx.control, ctx.actor, input)),
  setPassword: personProcedure
    .input(z.object({ password: passwordSchema }))
    .mutation(({ ctx, input }) =>
      setPassword(ctx.control, ctx.actor.id, ctx.session, input.password),
    ),

  mentions: personProcedure.query(({ ctx }) => listMentions(ctx.control, ctx.actor)),
  dismissMention: personProcedure
    .input(z.object({ remarkId: z.int32() }))
    .mutation(({ ctx, input }) => dismissMention(ctx.control, ctx.actor.id, input.remarkId)),

  tokens: personProcedure.query(({ ctx }) => listApiTokens(ctx.control, ctx.actor.id)),
  createToken: personProcedure
    .input(newApiTokenSchema)
    .mutation(({ ctx, input }) => createApiToken(ctx.control, ctx.actor, input)),
  revokeToken: personProcedure
    .input(z.object({ tokenId: z.string() }))
    .mutation(({ ctx, input }) => revokeApiToken(ctx.control, ctx.actor.id, input.tokenId)),
});
