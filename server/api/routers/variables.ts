import { z } from 'zod';
import { getProject } from '../../control/projects/projects';
import { listVariables, removeVariable, setVariable } from '../../control/projects/variables';
import { variableSchema } from '../../model/settings/variable';
import { projectProcedure, router } from '../trpc';

export const variablesRouter = router({
  list: projectProcedure('admin').query(({ ctx, input }) =>
    listVariables(ctx.control, input.projectId),
  ),
  set: projectProcedure('admin')
    .input(variableSchema)
    .mutation(async ({ ctx, input }) => {
      await getProject(ctx.control, input.projectId);
      return setVariable(ctx.control, input.projectId, input);
    }),
  remove: projectProcedure('admin')
    .input(z.object({ name: z.string() }))
    .mutation(({ ctx, input }) => removeVariable(ctx.control, input.projectId, input.name)),
});
