import { z } from 'zod';
import { deleteProject, setArchived } from '../../control/projects/retire-project';
import { startTrial, trialSchema } from '../../control/runs/trials';
import { projectProcedure, router } from '../trpc';

export const upkeepRouter = router({
  try: projectProcedure('admin')
    .input(z.object({ trial: trialSchema }))
    .mutation(({ ctx, input }) => startTrial(ctx.control, ctx.actor, input.projectId, input.trial)),
  archive: projectProcedure('admin')
    .input(z.object({ archived: z.boolean() }))
    .mutation(({ ctx, input }) => setArchived(ctx.control, input.projectId, input.archived)),
  delete: projectProcedure('admin').mutation(({ ctx, input }) =>
    deleteProject(ctx.control, input.projectId),
  ),
});
