import { z } from 'zod';
import { addEvalProject, evalProjectSchema } from '../../control/projects/eval-project';
import { forkRun } from '../../control/runs/fork-run';
import { runInsight } from '../../control/views/insights/facts';
import { projectInsight, storyFigures } from '../../control/views/insights/figures';
import { ownerProcedure, projectProcedure, router, runProcedure } from '../trpc';

export const pipelinesRouter = router({
  restart: runProcedure('member')
    .input(z.object({ from: z.string(), note: z.string().optional() }))
    .mutation(({ ctx, input }) => forkRun(ctx.control, ctx.actor, input)),
  evalProject: ownerProcedure
    .input(evalProjectSchema)
    .mutation(({ ctx, input }) => addEvalProject(ctx.control, input)),
});

export const insightsRouter = router({
  project: projectProcedure('viewer').query(({ ctx, input }) =>
    projectInsight(ctx.control, input.projectId),
  ),
  stories: runProcedure('viewer').query(({ ctx, input }) => storyFigures(ctx.control, input.runId)),
  run: runProcedure('viewer').query(({ ctx, input }) => runInsight(ctx.control, input.runId)),
});
