import path from 'node:path';
import { z } from 'zod';
import { backUp, restore } from '../../control/admin/backup';
import { diskUse } from '../../control/dispatch/disk';
import { worded } from '../../text/schema-issues';
import { ownerProcedure, router } from '../trpc';

const folder = z
  .string()
  .refine(path.isAbsolute, worded('Give an absolute path.', '请填写绝对路径。'))
  .transform((text) => path.resolve(text));

export const dataRouter = router({
  diskUse: ownerProcedure.query(({ ctx }) => diskUse(ctx.control)),
  backUp: ownerProcedure
    .input(z.object({ folder: folder.optional() }))
    .mutation(({ ctx, input }) => backUp(ctx.control, input.folder)),
  restore: ownerProcedure
    .input(z.object({ folder }))
    .mutation(({ ctx, input }) => restore(ctx.control, ctx.actor, input.folder)),
});
