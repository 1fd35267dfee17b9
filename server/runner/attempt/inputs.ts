import path from 'node:path';
import { storySchema } from '../../model/definitions/story';
import type { Job } from '../../model/protocol/job';
import type { Code } from '../../model/run/outcome';
import { resultJsonSchema } from '../../stories/guards/result';
import { describeStory } from '../../stories/story';
import { writeWithFolders } from '../../system/files';
import { asText } from '../../text/expressions/references';
import { say } from '../../text/message';
import { Refusal } from '../../text/refusal';
import type { Workspace } from '../workspace/workspace';
import type { Attempt } from './context';
import { fillPrompt } from './context-budget';
import { readRules } from './project-rules';

export interface Inputs {
  /** What the input folder holds. */
  files: string[];
  /** The project's rules, from all its rule files. */
  rules?: string;
}

export function describeItem({ task: { item } }: Job): string | undefined {
  const story = storySchema.safeParse(item?.value).data;
  if (!story) return item && `# ${item.id}\n\n${asText(item.value)}\n`;
  return describeStory(story, item?.skipped);
}

async function exportReference(
  { job, repository }: Attempt,
  workspace: Workspace,
): Promise<string[]> {
  if (!job.origin.reference) return [];
  await repository.exportTo(
    path.join(workspace.input, 'reference'),
    job.origin.reference,
    path.join(workspace.scratch, 'reference-index'),
  );
  return ['reference/'];
}

/**
 * Fills the agent's input folder, and refuses to go on when the skill's required files are not all
 * there.
 */
export async function writeInputs(
  attempt: Attempt,
  workspace: Workspace,
  code: Code,
): Promise<Inputs> {
  const { job, repository } = attempt;
  const { task, skill, plan } = job;
  const uploaded = job.inputs.flatMap(({ name, base64 }) =>
    name === 'AGENTS.md' ? [Buffer.from(base64, 'base64').toString()] : [],
  )[0];
  const [rules, diff] = await Promise.all([
    readRules(repository, code.base, uploaded, job.origin.folder),
    code.base === code.head ? undefined : repository.diff(code.base, code.head),
  ]);
  const generated = {
    ...fillPrompt(job).whole,
    ...rules.files,
    'AGENTS.md': rules.text,
    'story.md': describeItem(job),
    'changes.diff': diff,
    'plan.json':
      plan.length > 0 ? asText(plan.map(({ story, landed }) => ({ ...story, landed }))) : undefined,
    'status.json': asText({
      story: task.item?.id,
      step: task.path,
      skill: skill.name,
      round: task.round,
      ...code,
      notes: task.notes,
      steps: job.siblings,
    }),
    'result.schema.json': asText(resultJsonSchema(skill)),
  };
  const files = new Map<string, string | Buffer>(
    job.inputs.map(({ name, base64 }) => [name, Buffer.from(base64, 'base64')]),
  );
  for (const [name, text] of Object.entries(generated)) {
    if (text !== undefined) files.set(name, text);
  }

  const missing = skill.requires.filter((name) => !files.has(name)).join(', ');
  if (missing) {
    throw new Refusal(
      say(
        `${skill.name} needs ${missing}, which no earlier step produced.`,
        `${skill.name} 需要 ${missing}，但之前的步骤没有生成它。`,
      ),
    );
  }
  await Promise.all(
    [...files].map(([name, content]) =>
      writeWithFolders(path.join(workspace.input, name), content),
    ),
  );
  return {
    files: [...[...files.keys()].sort(), ...(await exportReference(attempt, workspace))],
    rules: files.get('AGENTS.md')?.toString(),
  };
}
