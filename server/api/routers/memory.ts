import { z } from 'zod';
import {
  addMemory,
  changeMemory,
  listMemory,
  memoryChangeSchema,
} from '../../control/memory/entries';
import { removeMemory, restoreMemory } from '../../control/memory/removal';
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
    .mutation(({ ctx, input }) => removeMemory(ctx.control, input.projectId, input.id)),
  restore: projectProcedure('member')
    .input(z.object({ id: z.string() }))
    .mutation(({ ctx, input }) => restoreMemory(ctx.control, input.projectId, input.id)),
});
