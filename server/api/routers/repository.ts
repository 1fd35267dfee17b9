import { z } from 'zod';
import { baseState } from '../../control/delivery/base-state';
import { requireOwner } from '../../control/people/access';
import { allowPorts, allowServices, allowedPortsOf } from '../../control/projects/allowed-services';
import { importEnv, importEnvFromCheckout } from '../../control/projects/import-env';
import { listOrRefuse } from '../../control/projects/locate';
import { getProject } from '../../control/projects/projects';
import { baseSchema, changeBase } from '../../control/runs/change-base';
import { correctCommands, correctionSchema } from '../../control/runs/correct-commands';
import { startTrial } from '../../control/runs/trials';
import { flakyTests, readiness, repositorySetup } from '../../control/views/readiness';
import { portsSchema } from '../../model/settings/ports';
import { ownerProcedure, projectProcedure, router, runProcedure } from '../trpc';

/** The variables with data behind them that the owner wants imported. */
const chosen = z.array(z.string()).max(100).optional();

export const repositoryRouter = router({
  setup: projectProcedure('viewer').query(({ ctx, input }) =>
    repositorySetup(ctx.control, input.projectId),
  ),
  branches: projectProcedure('viewer').query(async ({ ctx, input }) => {
    const project = await getProject(ctx.control, input.projectId);
    return (await listOrRefuse(project)).branches;
  }),
  tryCommands: projectProcedure('member')
    .input(baseSchema.partial())
    .mutation(({ ctx, input }) =>
      startTrial(ctx.control, ctx.actor, input.projectId, { kind: 'commands' }, input.baseBranch),
    ),
  importEnv: projectProcedure('admin')
    .input(z.object({ text: z.string().max(1_000_000), chosen }))
    .mutation(({ ctx, input }) => {
      if (input.chosen?.length) requireOwner(ctx.actor);
      return importEnv(ctx.control, input.projectId, input.text, input.chosen);
    }),
  /** It reads files on the server, so it is the owner's. */
  importEnvFromCheckout: ownerProcedure
    .input(z.object({ projectId: z.string(), chosen }))
    .mutation(({ ctx, input }) =>
      importEnvFromCheckout(ctx.control, input.projectId, input.chosen),
    ),
  ports: projectProcedure('viewer').query(async ({ ctx, input }) =>
    allowedPortsOf(await getProject(ctx.control, input.projectId)),
  ),
  allowPorts: ownerProcedure
    .input(z.object({ projectId: z.string(), ports: portsSchema }))
    .mutation(({ ctx, input }) => {
      ctx.subject.projectId = input.projectId;
      return allowPorts(ctx.control, input.projectId, input.ports);
    }),
  allowServices: ownerProcedure
    .input(z.object({ projectId: z.string(), digest: z.string() }))
    .mutation(({ ctx, input }) => allowServices(ctx.control, input.projectId, input.digest)),

  readiness: runProcedure('viewer').query(({ ctx, input }) => readiness(ctx.control, input.runId)),
  flaky: runProcedure('viewer').query(({ ctx, input }) => flakyTests(ctx.control, input.runId)),
  baseState: runProcedure('viewer').query(({ ctx, input }) => baseState(ctx.control, input.runId)),
  changeBase: runProcedure('admin')
    .input(baseSchema)
    .mutation(({ ctx, input }) => changeBase(ctx.control, input.runId, input.baseBranch)),
  correct: runProcedure('admin')
    .input(z.object({ correction: correctionSchema }))
    .mutation(({ ctx, input }) =>
      correctCommands(ctx.control, ctx.actor, input.runId, input.correction),
    ),
});
