import { z } from 'zod';
import { overAmong } from '../../control/core/runners';
import { fromVisitors, toVisitors } from '../../control/dispatch/app-traffic';
import { claim } from '../../control/dispatch/claim';
import { finish } from '../../control/dispatch/finish';
import { greet } from '../../control/dispatch/greet';
import { takeReports } from '../../control/dispatch/leases';
import { askToSpend } from '../../control/dispatch/ledger';
import { MOST_REPORTS, finishSchema, reportSchema } from '../../model/protocol/job';
import { greetingSchema, keptSchema } from '../../model/protocol/runner';
import { frameSchema } from '../../model/protocol/tunnel';
import { router, runnerProcedure } from '../trpc';

/** Shorter than the idle limit of any usual proxy. */
const CLAIM_WAIT_MS = 25_000;

const leaseProcedure = runnerProcedure.input(reportSchema.pick({ attemptId: true, token: true }));

export const runnerRouter = router({
  greet: runnerProcedure
    .input(greetingSchema)
    .mutation(({ ctx, input }) => greet(ctx.control, ctx.runnerId, input)),
  claim: runnerProcedure.mutation(async ({ ctx, signal }) => {
    const waiting = new AbortController();
    const timer = setTimeout(() => waiting.abort(), CLAIM_WAIT_MS);
    signal?.addEventListener('abort', () => waiting.abort());
    return claim(ctx.control, ctx.runnerId, waiting.signal).finally(() => clearTimeout(timer));
  }),
  /** Changes nothing. It is a mutation because the ids may not fit in an address. */
  overAmong: runnerProcedure
    .input(keptSchema)
    .mutation(({ ctx, input }) => overAmong(ctx.control, input)),
  report: runnerProcedure
    .input(reportSchema.array().max(MOST_REPORTS))
    .mutation(({ ctx, input }) => takeReports(ctx.control, input)),
  spend: runnerProcedure
    .input(reportSchema.omit({ offset: true, lines: true }))
    .mutation(async ({ ctx, input }) => ({ refusal: await askToSpend(ctx.control, input) })),
  fromVisitors: leaseProcedure
    .input(z.object({ port: z.int(), reset: z.boolean() }))
    .mutation(({ ctx, input, signal }) => fromVisitors(ctx.control, input, signal)),
  toVisitors: leaseProcedure
    .input(z.object({ frames: frameSchema.array() }))
    .mutation(({ ctx, input }) => toVisitors(ctx.control, input)),
  finish: runnerProcedure
    .input(finishSchema)
    .mutation(({ ctx, input }) => finish(ctx.control, input)),
});
