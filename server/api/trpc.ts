import { TRPCError, initTRPC } from '@trpc/server';
import { z } from 'zod';
import type { Control } from '../control/core/control';
import {
  requireNotArchived,
  requireOwner,
  requireRole,
  requireRunRole,
} from '../control/people/access';
import { type NewAuditEntry, recordAuditEntry } from '../control/people/audit-log';
import { prepareAccount } from '../control/views/audit-accounts';
import type { Role } from '../model/people/access';
import { type Message, say, verbatim } from '../text/message';
import { Refusal, type RefusalKind } from '../text/refusal';
import type { Auth } from './auth';
import type { Caller } from './caller';
import { describeFormIssues } from './form-issues';
import type { Rule } from './rules';

interface Context {
  control: Control;
  auth: Auth;
  caller: Caller;
  watchRights: () => void;
}

const CODES = {
  badInput: 'BAD_REQUEST',
  notFound: 'NOT_FOUND',
  conflict: 'CONFLICT',
  forbidden: 'FORBIDDEN',
} satisfies Record<RefusalKind, TRPCError['code']>;

function textOf({ cause, code, message }: TRPCError): Message {
  if (cause instanceof Refusal) return cause.text;
  if (cause instanceof z.ZodError) return describeFormIssues(cause.issues);
  return code === 'UNAUTHORIZED' ? say('Sign in first.', '请先登录。') : verbatim(message);
}

const t = initTRPC
  .context<Context>()
  .meta<{ rule: Rule }>()
  .create({
    isDev: false,
    errorFormatter: ({ shape, error }) => ({
      ...shape,
      message: textOf(error).en,
      data: {
        ...shape.data,
        text: textOf(error),
        refusal: error.cause instanceof Refusal ? error.cause.code : undefined,
      },
    }),
    sse: {
      ping: { enabled: true, intervalMs: 15_000 },
      client: { reconnectAfterInactivityMs: 40_000 },
    },
  });

export const { router } = t;

const procedure = t.procedure.use(async ({ next }) => {
  const result = await next();
  if (!result.ok && result.error.cause instanceof Refusal) {
    throw new TRPCError({ code: CODES[result.error.cause.kind], cause: result.error.cause });
  }
  return result;
});

export const publicProcedure = procedure.meta({ rule: { who: 'anyone' } });

/**
 * Every change that a person makes passes here on its way to the audit log, and every stream is
 * watched from here.
 */
export const userProcedure = procedure
  .meta({ rule: { who: 'user' } })
  .use(async ({ ctx: { caller, control, watchRights }, type, path, getRawInput, next }) => {
    if (caller.kind !== 'user') throw new TRPCError({ code: 'UNAUTHORIZED' });
    const { actor, tokenName, session } = caller;
    if (type === 'subscription') watchRights();
    // Filled in by the role's check, so that an entry is filed under what was authorised.
    const subject: Pick<NewAuditEntry, 'projectId' | 'runId'> = {};
    const input = type === 'mutation' ? await getRawInput() : undefined;
    const describe = type === 'mutation' && (await prepareAccount(control, actor.id, path, input));
    const result = await next({ ctx: { actor, tokenName, session, subject } });
    if (describe && result.ok) {
      const account = await describe();
      await recordAuditEntry(control, {
        ...subject,
        actor,
        tokenName,
        action: path,
        input,
        account,
      });
    }
    return result;
  });

export const personProcedure = userProcedure
  .meta({ rule: { who: 'person' } })
  .use(({ ctx, next }) => {
    if (ctx.tokenName !== undefined) {
      throw new Refusal(
        say(
          'A token cannot do that. Sign in to the dashboard.',
          '令牌不能执行此操作，请登录控制台。',
        ),
        'forbidden',
      );
    }
    return next();
  });

export const ownerProcedure = userProcedure
  .meta({ rule: { who: 'owner' } })
  .use(({ ctx, next }) => {
    requireOwner(ctx.actor);
    return next();
  });

export const projectProcedure = (role: Role) =>
  userProcedure
    .meta({ rule: { who: 'project', role } })
    .input(z.object({ projectId: z.string() }))
    .use(({ ctx, input, next }) => {
      requireRole(ctx.actor, input.projectId, role);
      ctx.subject.projectId = input.projectId;
      return next();
    });

export const runProcedure = (role: Role) =>
  userProcedure
    .meta({ rule: { who: 'run', role } })
    .input(z.object({ runId: z.string() }))
    .use(async ({ ctx, input: { runId }, type, path, next }) => {
      const projectId = await requireRunRole(ctx.control, ctx.actor, runId, role);
      Object.assign(ctx.subject, { runId, projectId });
      const movesRun = type === 'mutation' && role !== 'viewer' && path !== 'steering.cancel';
      if (movesRun) await requireNotArchived(ctx.control, projectId);
      return next();
    });

export const runnerProcedure = procedure
  .meta({ rule: { who: 'runner' } })
  .use(({ ctx: { caller }, next }) => {
    if (caller.kind !== 'runner') throw new TRPCError({ code: 'UNAUTHORIZED' });
    return next({ ctx: { runnerId: caller.runnerId } });
  });
