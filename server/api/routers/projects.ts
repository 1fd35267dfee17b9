import { z } from 'zod';
import { projectsWithIssues } from '../../control/delivery/issue-run';
import { keepReference } from '../../control/people/access';
import { requireNewReviewers } from '../../control/people/reviewers';
import {
  addProject,
  getProject,
  newProjectSchema,
  projectFieldsSchema,
  updateProject,
} from '../../control/projects/projects';
import { startSample } from '../../control/runs/sample';
import { listProjects, projectSetup, projectView } from '../../control/views/projects';
import { DEFAULT_WORKFLOW } from '../../model/definitions/workflow';
import { projectsOf } from '../../model/people/access';
import { ownerProcedure, projectProcedure, router, userProcedure } from '../trpc';

export const projectsRouter = router({
  list: userProcedure.query(({ ctx }) => listProjects(ctx.control, projectsOf(ctx.actor))),
  withIssues: userProcedure
    .input(z.object({ page: z.string() }))
    .query(({ ctx, input }) => projectsWithIssues(ctx.control, input.page, projectsOf(ctx.actor))),
  get: projectProcedure('viewer').query(async ({ ctx, input }) =>
    projectView(await getProject(ctx.control, input.projectId)),
  ),
  setup: projectProcedure('viewer').query(({ ctx, input }) =>
    projectSetup(ctx.control, input.projectId),
  ),
  add: ownerProcedure.input(newProjectSchema).mutation(async ({ ctx, input }) => {
    const { branch, ...project } = await addProject(ctx.control, input);
    return { ...projectView(project), branch };
  }),
  sample: ownerProcedure
    .input(z.object({ name: z.string() }).default({ name: DEFAULT_WORKFLOW }))
    .mutation(({ ctx, input }) => startSample(ctx.control, ctx.actor, input.name)),
  update: projectProcedure('admin')
    .input(projectFieldsSchema)
    .mutation(async ({ ctx, input: { projectId, ...fields } }) => {
      await keepReference(ctx.control, ctx.actor, projectId, fields.reference);
      await requireNewReviewers(ctx.control, projectId, fields.config);
      return updateProject(ctx.control, projectId, fields);
    }),
});
