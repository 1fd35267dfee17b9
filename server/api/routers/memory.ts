import { z } from 'zod';
import {
  addMemory,
  changeMemory,
  listMemory,
  memoryChangeSchema,
} from '../../control/memory/entries';
import { memorySchema } from '../../model/settings/memory';
import { projectProcedure, router } from '../trpc';

export const memoryRouter = router({
  list: projectProcedure('viewer').query(({ ctx, input }) =>
    listMemory(ctx.control, input.projectId),
  ),
  add: projectProcedure('member')
    .input(memorySchema)
    .mutation(({ ctx, input: { projectId, ...lesson } }) =>
      addMemory(ctx.control, ctx.actor, projectId, lesson),
    ),
  change: projectProcedure('member')
    .input(memoryChangeSchema)
    .mutation(({ ctx, input: { projectId, ...change } }) =>
      changeMemory(ctx.control, ctx.actor, projectId, change),
    ),
  remove: projectProcedure('member')
    .input(z.object({ id: z.string() }))
    .mutation(
      async ({ ctx, input: { projectId, id } }) =>
        void (await ctx.control.db.memory.deleteMany({ where: { id, projectId } })),
    ),
});
