import { nodesOf } from '../../engine/state';
import type { StepStatus } from '../../engine/step-state';
import { type Job, type NamedFile, type Task, textFile } from '../../model/protocol/job';
import { PROMPT_ARTIFACT, isTranslation } from '../../model/run/artifacts';
import { ROOT, parentPath, pathAndAncestors } from '../../model/run/step-path';
import type { StoredFile } from '../../store/blobs';
import type { Artifact } from '../../store/database';
import { storyStates } from '../../stories/progress';
import { UPLOADED } from '../../stories/wired';
import { fileNameFor } from '../../system/file-name';
import { asText, pluck } from '../../text/expressions/references';
import type { Control } from '../core/control';
import type { LiveRun } from '../core/live-run';
import { earlierWork } from '../memory/earlier-work';

/** Where an artifact goes in the input folder, if it belongs there. */
function inputName(
  { group, path, name }: Pick<Artifact, 'group' | 'path' | 'name'>,
  task: Task,
  dependencies: Map<string, string>,
): string | undefined {
  const dependency = dependencies.get(group) ?? dependencies.get(path);
  if (dependency !== undefined) {
    return name.endsWith('.md') ? `dependencies/${fileNameFor(dependency)}/${name}` : undefined;
  }
  if (group === task.group && parentPath(path) === group) return name;
  const sameList = parentPath(path) === parentPath(task.path) && parentPath(path) !== group;
  // Items of one list work without seeing each other's results.
  if (sameList) return path === task.path ? name : undefined;
  return `steps/${group === ROOT ? path : path.slice(group.length + 1)}/${name}`;
}

/** The run's documents, and the newest version of each artifact that the step can build on. */
export async function inputFiles(control: Control, run: LiveRun, task: Task): Promise<NamedFile[]> {
  const { db, blobs } = control;
  const dependencies = new Map(task.item?.dependencies.map(({ id, path }) => [path, id]));
  const artifacts = await db.artifact.findMany({
    where: {
      runId: run.id,
      usable: true,
      name: { not: PROMPT_ARTIFACT },
      group: { in: [...pathAndAncestors(task.group), ...dependencies.keys()] },
    },
    select: { group: true, path: true, name: true, hash: true },
    orderBy: { id: 'asc' },
  });
  const hashes = new Map<string, string>();
  for (const artifact of artifacts) {
    const name = inputName(artifact, task, dependencies);
    if (name && !isTranslation(artifact.name)) hashes.set(name, artifact.hash);
  }
  for (const { name, hash } of documentsFor(run, task)) hashes.set(name, hash);
  const files = await Promise.all(
    [...hashes].map(async ([name, hash]) => ({
      name,
      base64: (await blobs.read(hash)).toString('base64'),
    })),
  );
  const earlier = await earlierWork(control, run, task);
  return [...standInForDesign(run, task), ...files, ...storyIndex(run), ...earlier];
}

/** A team's own coder may require a design, which a small story does not get. */
function standInForDesign({ snapshot }: LiveRun, { skill, item }: Task): NamedFile[] {
  const isRequired = snapshot.definitions.skills[skill]?.requires.includes('design-v2.md');
  return isRequired && pluck(item?.value, ['size']) === 'small'
    ? [textFile('design-v2.md', 'This story is small, and is built from story.md alone.\n')]
    : [];
}

const STATUS_REMARKS: Partial<Record<StepStatus, string>> = {
  passed: ' (landed)',
  skipped: ' (skipped: it is not built, and will not be)',
};

/** So that an agent can tell what is another story's job. */
function storyIndex({ decision }: LiveRun): NamedFile[] {
  const lines = storyStates(decision.steps).map(
    ({ item, status }) =>
      `- ${item?.id}: ${asText(pluck(item?.value, ['title']))}${STATUS_REMARKS[status] ?? ''}\n`,
  );
  return lines.length > 0 ? [textFile('stories.md', lines.join(''))] : [];
}

/**
 * The step that works a revision into the plan reads both texts. Every other step reads the one in
 * force.
 */
function documentsFor({ documents, snapshot }: LiveRun, { path }: Task): StoredFile[] {
  const { proposal } = nodesOf(snapshot.state).leaf(path).plan ?? {};
  if (!proposal?.documents) return documents;
  const previous = proposal.previous ?? documents.find(({ name }) => name === 'PRD.md');
  return [...proposal.documents, ...(previous ? [{ ...previous, name: 'PRD.previous.md' }] : [])];
}

/** What people have done to a plan, for the step that makes it. */
export function planningFor({ snapshot }: LiveRun, task: Task): Pick<Job, 'task' | 'edits'> {
  const { revised, edits } = nodesOf(snapshot.state).leaf(task.path).plan ?? {};
  return {
    task: revised
      ? { ...task, values: { ...task.values, [UPLOADED.listed]: revised.listed } }
      : task,
    edits,
  };
}
