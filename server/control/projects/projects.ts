import path from 'node:path';
import { isDeepStrictEqual } from 'node:util';
import { z } from 'zod';
import { folderOf } from '../../git/address';
import { Repository } from '../../git/repository';
import { runIdIn } from '../../model/run/branch-names';
import { configSchema } from '../../model/settings/settings';
import { type Project, json } from '../../store/database';
import { removeAll } from '../../system/files';
import { oneAtATime } from '../../system/one-at-a-time';
import { newId } from '../../system/tokens';
import { say } from '../../text/message';
import { Refusal } from '../../text/refusal';
import { withoutUrlCredentials } from '../../text/url-credentials';
import type { Control } from '../core/control';
import { keepGitToken } from './git-token';
import {
  type Place,
  hasBranch,
  locate,
  noSuchBranch,
  requireBranch,
  requireFolder,
} from './locate';
import { createRepository, requireBranchName } from './new-repository';

export const projectFieldsSchema = z.object({
  name: z.string().trim().min(1).max(120).optional(),
  config: configSchema.optional(),
  reference: z.string().trim().min(1).nullish(),
  instructions: z.string().max(1_000_000).nullish(),
  baseBranch: z.string().trim().min(1).optional(),
});

export const newProjectSchema = projectFieldsSchema.extend({
  /**
   * `existing` takes a folder or a git URL. `empty` makes a repository, by default in the data
   * folder.
   */
  source: z.enum(['existing', 'empty']),
  location: z.string().trim().default(''),
  /** A folder with no manifest or settings of its own stands for the project that it is in. */
  nearest: z.boolean().optional(),
  /** A repository that is a project already is refused. */
  onlyNew: z.boolean().optional(),
});

/** What two spellings of one repository's address have in common. */
const identityOf = (address: Pick<Place, 'kind' | 'location'>): string =>
  address.kind === 'local'
    ? address.location
    : (folderOf(address) ?? address.location.replace(/(?:\.git)?\/*$/, ''));

/** An earlier version made a project for each base branch, so there may be several. */
async function findProject(
  { db }: Control,
  place: Pick<Place, 'kind' | 'location' | 'folder'>,
  branch?: string,
): Promise<Project | undefined> {
  const all = await db.project.findMany({
    where: { folder: place.folder },
    orderBy: { createdAt: 'asc' },
  });
  const same = all.filter((project) => identityOf(project) === identityOf(place));
  return same.find(({ baseBranch }) => baseBranch === branch) ?? same[0];
}

function alreadyThere(control: Control, { id, name }: Project): Refusal {
  const url = `${control.url}/projects/${id}`;
  return new Refusal(
    say(
      `This repository is already the project "${name}": ${url}\nIts settings are changed there, and each run can choose its base branch.`,
      `此仓库已经是项目“${name}”：${url}\n请在那里修改设置；每次运行都可以选择基础分支。`,
    ),
    'conflict',
  );
}

/** One in another object format was made by an earlier version, and could never take a commit. */
async function ensureRepository(control: Control, id: string, { format }: Place): Promise<void> {
  const repository = await Repository.create(control.repositoryOf(id).gitDir, format);
  if (
    format !== 'sha256' ||
    (await repository.git(['rev-parse', '--show-object-format'])) === format
  ) {
    return;
  }
  if (await control.db.run.count({ where: { projectId: id } })) return;
  await removeAll(repository.gitDir);
  await Repository.create(repository.gitDir, format);
}

/**
 * A repository, or a folder of one, that is a project already gives that project, unchanged.
 * `branch` is the base for a run that is started from there now.
 */
export function addProject(
  control: Control,
  request: z.infer<typeof newProjectSchema>,
): Promise<Project & { branch: string }> {
  return oneAtATime(`project ${request.location}`, () => findOrAddProject(control, request));
}

async function findOrAddProject(
  control: Control,
  {
    source,
    location: given,
    baseBranch: wanted,
    nearest,
    onlyNew,
    ...fields
  }: z.infer<typeof newProjectSchema>,
): Promise<Project & { branch: string }> {
  const id = newId();
  if (wanted) await requireBranchName(wanted);
  if (fields.reference) fields.reference = await requireFolder(fields.reference);
  const files: Record<string, string> = fields.instructions
    ? { 'AGENTS.md': fields.instructions }
    : {};
  const place = await locate(
    source === 'empty'
      ? await createRepository(given || path.join(control.home.projects, id), files, wanted)
      : given,
    { nearest },
  );
  const { kind, folder, branches, current } = place;
  const location = withoutUrlCredentials(place.location);
  const known = await findProject(control, { kind, location, folder }, wanted ?? current);
  const isOfARun = await control.db.run.count({ where: { id: runIdIn(current ?? '') ?? '' } });
  // A run's own branch is checked out to try its work, and a remote's default is not a choice.
  const isChosen = !known || (kind === 'local' && current !== undefined && !isOfARun);
  const isKept = known && !isChosen && hasBranch(branches, known.baseBranch);
  const branch =
    wanted ?? (isKept ? known.baseBranch : current) ?? (branches.length === 0 ? 'main' : undefined);
  if (!branch || !hasBranch(branches, branch)) throw noSuchBranch(location, branch, branches);

  const differs = ([key, value]: [string, unknown]): boolean =>
    value !== undefined && !isDeepStrictEqual(value, known?.[key as keyof Project]);
  if (known && (onlyNew || Object.entries(fields).some(differs))) {
    throw alreadyThere(control, known);
  }
  let project =
    known ??
    (await control.db.project.create({
      data: {
        ...fields,
        id,
        kind,
        location,
        folder,
        baseBranch: branch,
        name: fields.name ?? path.basename(folder || location, '.git'),
        config: json(fields.config ?? {}),
      },
    }));
  if (!hasBranch(branches, project.baseBranch)) {
    project = await control.db.project.update({
      where: { id: project.id },
      data: { baseBranch: branch },
    });
  }
  await keepGitToken(control, project.id, place.location);
  await ensureRepository(control, project.id, place);
  control.signals.send('runs');
  return { ...project, branch };
}

export async function getProject({ db }: Control, id: string): Promise<Project> {
  const project = await db.project.findUnique({ where: { id } });
  if (!project) {
    throw new Refusal(say(`There is no project ${id}.`, `没有编号为 ${id} 的项目。`), 'notFound');
  }
  return project;
}

/** Runs that have started keep the settings that they started with. */
export async function updateProject(
  control: Control,
  id: string,
  fields: z.infer<typeof projectFieldsSchema>,
): Promise<void> {
  const project = await getProject(control, id);
  if (fields.baseBranch && fields.baseBranch !== project.baseBranch) {
    await requireBranch(project, fields.baseBranch);
    const twin = await findProject(control, project, fields.baseBranch);
    if (twin && twin.id !== id && twin.baseBranch === fields.baseBranch) {
      throw alreadyThere(control, twin);
    }
  }
  const reference = fields.reference && (await requireFolder(fields.reference));
  await control.db.project.update({
    where: { id },
    data: { ...fields, reference, config: fields.config && json(fields.config) },
  });
}
