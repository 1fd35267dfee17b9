import { z } from 'zod';
import { freeze } from '../../definitions/freeze';
import { DEFAULT_WORKFLOW } from '../../model/definitions/workflow';
import type { Turn } from '../../model/run/turn';
import { say } from '../../text/message';
import { readsAsQuestion } from '../../text/question';
import { Refusal } from '../../text/refusal';
import type { Actor, Control } from '../core/control';
import { getProject } from '../projects/projects';
import { type Survey, survey } from '../projects/survey';
import { newRunSchema, startRun } from './start-run';

/** The workflow of narrow roles. It also answers questions. */
const NARROW_ROLES = 'task';
/** A smaller context cannot hold a whole story with its files. */
const STORY_CONTEXT_TOKENS = 64_000;

export const askSchema = newRunSchema
  .pick({ projectId: true, baseBranch: true, agent: true, withoutChecks: true })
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

const isLimited = ({ limits }: Asked): boolean => Object.values(limits).some(Boolean);

const LIMITS_NOT_KEPT = say(
  `The ${DEFAULT_WORKFLOW} workflow cannot be held to folders or to a number of subtasks.`,
  `${DEFAULT_WORKFLOW} 工作流无法限定文件夹或子任务数量。`,
);

function workflowFor(asked: Asked, surveyed: Survey): string {
  const { request, agent } = asked;
  return isLimited(asked) || readsAsQuestion(request) || hasSmallContext(surveyed, agent)
    ? NARROW_ROLES
    : DEFAULT_WORKFLOW;
}

/** Starts a run for anything from a question or a sentence to a whole PRD. Its agents are told the `earlier` turns of its conversation. */
export async function ask(control: Control, actor: Actor, asked: Asked, earlier?: Turn[]) {
  const { request, limits, ...start } = asked;
  const { projectId, baseBranch } = start;
  if (asked.workflow === DEFAULT_WORKFLOW && isLimited(asked)) {
    throw new Refusal(LIMITS_NOT_KEPT, 'badInput', 'limitsNotKept');
  }
  const surveyed = await survey(control, await getProject(control, projectId), { baseBranch });
  const workflow = asked.workflow ?? workflowFor(asked, surveyed);
  const title = request.includes('\n') && workflow !== NARROW_ROLES ? undefined : request;
  const document = { name: 'request.md', base64: Buffer.from(request).toString('base64') };
  const given = workflow === NARROW_ROLES ? { params: { request, ...limits } } : { document };
  const run = newRunSchema.parse({ ...start, workflow, title, ...given });
  return startRun(control, actor, run, {
    surveyed: { ...surveyed, origin: { ...surveyed.origin, earlier } },
    // It may be only a question, so it gets its branch with its first landing.
    row: workflow === NARROW_ROLES ? { publishedHead: surveyed.origin.startCommit } : {},
  });
}
