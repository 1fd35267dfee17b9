import { z } from 'zod';
import { freeze } from '../../definitions/freeze';
import { snapshotFolder } from '../../git/folder-snapshot';
import { fetchTags } from '../../git/origin';
import type { Definitions } from '../../model/definitions/definitions';
import { needsPrd } from '../../model/definitions/needs-prd';
import { proposesCommands } from '../../model/definitions/skill';
import { DEFAULT_WORKFLOW, allSteps } from '../../model/definitions/workflow';
import { projectRuleFor } from '../../model/people/review';
import { hasChecks } from '../../model/run/baseline';
import { runBranch } from '../../model/run/branch-names';
import { asTitle } from '../../model/run/title';
import { type Config, type Settings, resolveSettings } from '../../model/settings/settings';
import { json } from '../../store/database';
import { UPLOADED } from '../../stories/wired';
import { policyOver } from '../../system/claude-policy';
import { newId } from '../../system/tokens';
import { type Values, referencesIn } from '../../text/expressions/references';
import { type Message, say } from '../../text/message';
import { Refusal } from '../../text/refusal';
import type { Actor, Control } from '../core/control';
import { hasLocalRunner, remoteSlots } from '../core/runners';
import { RUN_FORMAT } from '../core/stored-run';
import { requireReviewers, reviewersIn } from '../people/reviewers';
import { requireAllowedServices } from '../projects/allowed-services';
import { getProject } from '../projects/projects';
import { type Survey, survey } from '../projects/survey';
import { changeRun } from './change-run';
import { documentInput, readUploads, storeAttachments, uploadsSchema } from './documents';
import { publishBranch } from './publish';
import { readParameters } from './run-parameters';
import { titleFor } from './run-title';

export const newRunSchema = z.object({
  projectId: z.string(),
  /** By default the project's. */
  baseBranch: z.string().trim().min(1).optional(),
  workflow: z.string().default(DEFAULT_WORKFLOW),
  title: z.string().trim().min(1).optional(),
  /** A workflow that need not be in the repository. */
  workflowFile: z.object({ name: z.string(), text: z.string() }).optional(),
  ...uploadsSchema.shape,
  params: z.record(z.string(), z.unknown()).default({}),
  agent: z.string().optional(),
  slots: z.int().min(1).max(256).optional(),
  withoutChecks: z.boolean().default(false),
});
type NewRun = z.infer<typeof newRunSchema>;

export const NO_CHECKS = say(
  'There are no checks, so nothing could be proven. Name them under "checks" in .harness/config.yaml or in the project\'s settings, or choose to go without.',
  '没有任何检查命令，因此无法证明完成。请在 .harness/config.yaml 或项目设置的“checks”中添加，或明确选择不做检查。',
);

/**
 * Commands that an agent proposes run only once a person has seen them, so the plan is then always
 * gated.
 */
function requireChecks(
  settings: Settings,
  { skills, workflow }: Definitions,
  input: Values,
): Settings {
  const all = Object.values(skills);
  if (hasChecks(settings) || !all.some(({ builtin }) => builtin === 'checks')) return settings;
  const listStandsIn =
    input.stories &&
    allSteps(workflow.steps).some(({ given }) => referencesIn(given).includes(UPLOADED.stories));
  if (listStandsIn || !all.some(proposesCommands)) {
    throw new Refusal(NO_CHECKS, 'badInput', 'noChecks');
  }
  return { ...settings, gates: { ...settings.gates, plan: true } };
}

/**
 * Refuses a run whose Claude agents could not work on the only runner, and gives what they will
 * lack there.
 */
async function checkClaudePolicy(control: Control, { agents }: Definitions): Promise<Message[]> {
  if (!hasLocalRunner()) return [];
  const { hooksBlocked, serversFixed } = await policyOver(Object.values(agents));
  if (hooksBlocked && (await remoteSlots(control)) === 0) throw new Refusal(hooksBlocked);
  return [hooksBlocked, serversFixed].filter((notice) => notice !== undefined);
}

/** For a run that differs from one that a person starts on the base branch. */
export interface Start {
  /** Settings that are only being tried. */
  trial?: Config;
  surveyed?: Survey;
  adapt?: (definitions: Definitions) => Definitions;
  row?: {
    title?: string;
    branch?: string;
    head?: string;
    publishedHead?: string;
    documents?: ReturnType<typeof json>;
    triggerKey?: string;
    trigger?: ReturnType<typeof json>;
  };
}

/** The project as it is now, with the settings and the workflow that the run gets. */
async function readProject(control: Control, request: NewRun, { trial, surveyed }: Start) {
  const project = await getProject(control, request.projectId);
  if (project.archived) {
    throw new Refusal(
      say(
        `${project.name} is archived. Restore it in its settings first.`,
        `${project.name} 已归档。请先在设置中恢复。`,
      ),
    );
  }
  const { origin, library, names, settings } =
    surveyed ??
    (await survey(control, project, { baseBranch: request.baseBranch, upstream: true }));
  const chosen = resolveSettings(settings, { slots: request.slots }, trial ?? {});
  requireAllowedServices(project, chosen);
  const definitions = freeze(
    library,
    request.workflowFile ?? library.task(request.workflow),
    chosen,
    request.agent,
  );
  // Without tags a run can still start: only a build that reads them fails, and says so.
  await fetchTags(control.repositoryOf(project.id), project);
  return { project, origin, names, chosen, definitions };
}

export async function startRun(
  control: Control,
  actor: Actor,
  request: NewRun,
  start: Start = {},
): Promise<{ id: string; notices: Message[] }> {
  const { withoutChecks } = request;
  const [reading, { project, origin, names, chosen, definitions }] = await Promise.all([
    readUploads(request),
    readProject(control, request, start),
  ]);
  if (!reading && needsPrd(definitions)) {
    throw new Refusal(
      say(
        `The ${definitions.workflow.name} workflow needs a PRD.`,
        `工作流 ${definitions.workflow.name} 需要一份 PRD。`,
      ),
    );
  }
  const rules = allSteps(definitions.workflow.steps).map(
    (step) => projectRuleFor(chosen.reviews, step) ?? step,
  );
  await requireReviewers(control.db, project.id, reviewersIn(rules));
  const machineNotices = await checkClaudePolicy(control, definitions);
  const input = {
    ...readParameters(definitions.workflow.inputs, request.params),
    ...documentInput(reading, origin.blank),
    intake: reading && { format: reading.format, notices: reading.notices },
  };
  const settings = withoutChecks ? chosen : requireChecks(chosen, definitions, input);

  const texts = {
    'PRD.md': reading?.text,
    'AGENTS.md': names.includes('AGENTS.md') ? undefined : project.instructions,
  };
  const documents = await Promise.all(
    Object.entries(texts).flatMap(([name, text]) =>
      text ? [control.blobs.put(name, Buffer.from(text))] : [],
    ),
  );
  const reference = project.reference
    ? await snapshotFolder(control.repositoryOf(project.id), project.reference, origin.author)
    : undefined;

  const id = newId();
  const title = asTitle(request.title ?? titleFor(definitions.workflow, reading, request.params));
  await control.db.run.create({
    data: {
      id,
      projectId: project.id,
      title,
      workflow: definitions.workflow.name,
      format: RUN_FORMAT,
      definitions: json(start.adapt?.(definitions) ?? definitions),
      settings: json(settings),
      origin: json({
        ...origin,
        reference,
        notices: [...(origin.notices ?? []), ...machineNotices],
      }),
      input: json(input),
      documents: json([...documents, ...(await storeAttachments(control, reading))]),
      withoutChecks,
      branch: runBranch(id, title, settings.branch_name),
      head: origin.startCommit,
      createdBy: actor.name,
      ...(start.trial && { trial: true, publishedHead: origin.startCommit }),
      ...start.row,
    },
    select: { id: true },
  });
  await changeRun(control, id);
  void publishBranch(control, id);
  return { id, notices: reading?.notices ?? [] };
}
