import { tracked } from '@trpc/server';
import { z } from 'zod';
import { decideRequest, decisionSchema } from '../../control/gates/requests';
import { ask, askSchema } from '../../control/runs/ask';
import { publishBranch } from '../../control/runs/publish';
import { renameRun } from '../../control/runs/run-title';
import { startAsAsked } from '../../control/delivery/issue-run';
import { newRunSchema } from '../../control/runs/start-run';
import { resumeRun } from '../../control/runs/steering';
import { retryStep } from '../../control/gates/retry';
import { agentsAtWork } from '../../control/views/agents-at-work';
import { turnsThrough } from '../../control/views/conversation';
import { listRuns } from '../../control/views/projects';
import { runResult } from '../../control/views/result';
import { runCriteria, runOutputs, runView } from '../../control/views/run';
import { runDiff, stepDetail } from '../../control/views/step';
import { followEvents, followLog } from '../../control/views/streams';
import { projectsOf } from '../../model/people/access';
import { codeSchema } from '../../model/run/outcome';
import { LONGEST_TITLE } from '../../model/run/title';
import { projectProcedure, router, runProcedure, userProcedure } from '../trpc';

const resumable = z.object({ lastEventId: z.coerce.number<string>().int().min(0).nullish() });

export const runsRouter = router({
  list: userProcedure
    .input(
      z.object({ projectId: z.string().optional(), limit: z.int().min(1).max(200).default(50) }),
    )
    .query(({ ctx, input }) => listRuns(ctx.control, { ...input, among: projectsOf(ctx.actor) })),
  get: runProcedure('viewer').query(({ ctx, input }) =>
    runView(ctx.control, input.runId, projectsOf(ctx.actor)),
  ),
  /** For a script: the run once its branch is published, with its outputs. */
  summary: runProcedure('viewer').query(async ({ ctx, input }) => {
    await publishBranch(ctx.control, input.runId);
    return {
      ...(await runView(ctx.control, input.runId, projectsOf(ctx.actor))),
      outputs: await runOutputs(ctx.control, input.runId),
      ...(await runResult(ctx.control, input.runId)),
      criteria: await runCriteria(ctx.control, input.runId),
    };
  }),
  agentsAtWork: runProcedure('viewer').query(({ ctx, input }) =>
    agentsAtWork(ctx.control, input.runId),
  ),
  step: runProcedure('viewer')
    .input(z.object({ path: z.string() }))
    .query(({ ctx, input }) =>
      stepDetail(ctx.control, input.runId, input.path, projectsOf(ctx.actor)),
    ),
  diff: runProcedure('viewer')
    .input(z.object({ range: codeSchema.optional() }))
    .query(({ ctx, input }) => runDiff(ctx.control, input.runId, input.range)),

  start: projectProcedure('member')
    .input(newRunSchema)
    .mutation(async ({ ctx, input }) => {
      const started = await startAsAsked(ctx.control, ctx.actor, input);
      ctx.subject.runId = started.id;
      return started;
    }),
  ask: projectProcedure('member')
    // `follows` is the run of the request before this one in a conversation.
    .input(askSchema.extend({ follows: z.string().optional() }))
    .mutation(async ({ ctx, input: { follows: runId, ...asked } }) => {
      const earlier = runId ? await turnsThrough(ctx.control, { ...asked, runId }) : undefined;
      return ask(ctx.control, ctx.actor, asked, earlier);
    }),
  rename: runProcedure('member')
    .input(z.object({ title: z.string().trim().min(1).max(LONGEST_TITLE) }))
    .mutation(({ ctx, input }) => renameRun(ctx.control, ctx.actor, input)),
  decide: runProcedure('member')
    .input(z.object({ requestId: z.string(), decision: decisionSchema }))
    .mutation(({ ctx, input }) => decideRequest(ctx.control, ctx.actor, input, input.decision)),
  retry: runProcedure('member')
    .input(z.object({ path: z.string(), from: z.string().optional(), note: z.string().optional() }))
    .mutation(({ ctx, input }) => retryStep(ctx.control, ctx.actor, input)),
  resume: runProcedure('member').mutation(({ ctx, input }) =>
    resumeRun(ctx.control, ctx.actor, input.runId),
  ),

  /** Says only that something has changed: in one run, or in any. */
  changed: runProcedure('viewer').subscription(async function* ({ ctx, input, signal }) {
    for await (const _ of ctx.control.signals.follow(`run:${input.runId}`, signal)) {
      yield Date.now();
    }
  }),
  anyChanged: userProcedure.subscription(async function* ({ ctx, signal }) {
    for await (const _ of ctx.control.signals.follow('runs', signal)) yield Date.now();
  }),
  events: runProcedure('viewer')
    .input(resumable)
    .subscription(async function* ({ ctx, input, signal }) {
      for await (const [position, batch] of followEvents(
        ctx.control,
        input.runId,
        input.lastEventId ?? 0,
        signal,
      )) {
        yield tracked(String(position), batch);
      }
    }),
  log: runProcedure('viewer')
    .input(resumable.extend({ attemptId: z.string() }))
    .subscription(async function* ({ ctx, input, signal }) {
      for await (const [position, batch] of followLog(
        ctx.control,
        input,
        input.lastEventId ?? 0,
        signal,
      )) {
        yield tracked(String(position), batch);
      }
    }),
});
