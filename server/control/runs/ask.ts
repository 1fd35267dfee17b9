import { z } from 'zod';
import { freeze } from '../../definitions/freeze';
import { DEFAULT_WORKFLOW } from '../../model/definitions/workflow';
import { readsAsQuestion } from '../../text/question';
import type { Actor, Control } from '../core/control';
import { getProject } from '../projects/projects';
import { type Survey, survey } from '../projects/survey';
import { newRunSchema, startRun } from './start-run';

/** The workflow of narrow roles. It also answers questions. */
const NARROW_ROLES = 'task';
/** A smaller context cannot hold a whole story with its files. */
const STORY_CONTEXT_TOKENS = 64_000;

export const askSchema = newRunSchema
  .pick({ projectId: true, baseBranch: true, agent: true })
  .extend({
    request: z.string().trim().min(1),
    workflow: z.enum([DEFAULT_WORKFLOW, NARROW_ROLES]).optional(),
    /** Limits that only the narrow roles keep. */
    limits: z
      .object({ folders: z.array(z.string()), max_subtasks: z.string() })
      .partial()
      .default({}),
  });
type Asked = z.infer<typeof askSchema>;

function hasSmallContext({ library, settings }: Survey, agent: string | undefined): boolean {
  const { agents } = freeze(library, library.task(DEFAULT_WORKFLOW), settings, agent);
  return Object.values(agents).some(
    (each) => 'context_tokens' in each && each.context_tokens < STORY_CONTEXT_TOKENS,
  );
}

function workflowFor({ request, limits, agent }: Asked, surveyed: Survey): string {
  const isLimited = Object.values(limits).some(Boolean);
  return isLimited || readsAsQuestion(request) || hasSmallContext(surveyed, agent)
    ? NARROW_ROLES
    : DEFAULT_WORKFLOW;
}

/** Starts a run for anything from a question or a sentence to a whole PRD. */
export async function ask(control: Control, actor: Actor, asked: Asked) {
  const { projectId, baseBranch, agent, request, limits } = asked;
  const surveyed = await survey(control, await getProject(control, projectId), { baseBranch });
  const workflow = asked.workflow ?? workflowFor(asked, surveyed);
  const title = request.includes('\n') && workflow !== NARROW_ROLES ? undefined : request;
  const document = { name: 'request.md', base64: Buffer.from(request).toString('base64') };
  const given = workflow === NARROW_ROLES ? { params: { request, ...limits } } : { document };
  const run = newRunSchema.parse({ projectId, baseBranch, agent, workflow, title, ...given });
  return startRun(control, actor, run, { surveyed });
}
