import fs from 'node:fs/promises';
import path from 'node:path';
import { z } from 'zod';
import { git, tryGit } from '../../git/git';
import { type OriginAddress, authorAt, isGitUrl, listBranches } from '../../git/origin';
import { Repository } from '../../git/repository';
import { configSchema } from '../../model/settings/settings';
import { type Project, json } from '../../store/database';
import { ifMissing, namesIn, writeWithFolders } from '../../system/files';
import { newId } from '../../system/tokens';
import { say } from '../../text/message';
import { Refusal } from '../../text/refusal';
import type { Control } from '../core/control';
import { unreachable } from './origin-tip';

export const projectFieldsSchema = z.object({
  name: z.string().trim().min(1).max(120).optional(),
  config: configSchema.optional(),
  reference: z.string().trim().min(1).nullish(),
  instructions: z.string().max(1_000_000).nullish(),
});

export const newProjectSchema = projectFieldsSchema.extend({
  /**
   * `existing` takes a folder or a git URL. `empty` makes a repository, by default in the data
   * folder.
   */
  source: z.enum(['existing', 'empty']),
  location: z.string().trim().default(''),
  baseBranch: z.string().trim().min(1).optional(),
});

async function requireFolder(folder: string): Promise<string> {
  if (!path.isAbsolute(folder)) {
    throw new Refusal(
      say(
        `"${folder}" is neither a full path nor a git URL.`,
        `“${folder}”既不是完整路径，也不是 git 地址。`,
      ),
    );
  }
  if (!(await fs.stat(folder).catch(ifMissing))?.isDirectory()) {
    throw new Refusal(say(`There is no folder ${folder}.`, `文件夹 ${folder} 不存在。`));
  }
  return fs.realpath(folder);
}

async function locateFolder(location: string): Promise<OriginAddress & { current?: string }> {
  const folder = await requireFolder(location);
  const ask = (...args: string[]) => tryGit(args, { cwd: folder });
  const [bare, top, current] = await Promise.all([
    ask('rev-parse', '--is-bare-repository'),
    ask('rev-parse', '--show-toplevel'),
    ask('symbolic-ref', '--short', 'HEAD'),
  ]);
  if (bare.code !== 0) {
    const cause = bare.stderr.includes('not a git repository') ? '' : `\n${bare.stderr}`;
    throw new Refusal(
      say(
        `${folder} is not a git repository. Run "git init" there and commit, or choose another folder.${cause}`,
        `${folder} 不是 git 仓库。请在其中运行“git init”并提交，或选择其他文件夹。${cause}`,
      ),
    );
  }
  return {
    kind: 'local',
    location: bare.stdout === 'true' ? folder : top.stdout,
    current: current.stdout || undefined,
  };
}

async function locate(
  location: string,
  wanted: string | undefined,
): Promise<OriginAddress & { baseBranch: string }> {
  const { current, ...address } = isGitUrl(location)
    ? { kind: 'remote' as const, location, current: undefined }
    : await locateFolder(location);
  const listing = await listBranches(address);
  if (listing.kind === 'refused') throw unreachable(address.location, listing.reason);
  const { branches } = listing;
  const baseBranch =
    wanted ?? current ?? listing.current ?? (branches.length === 0 ? 'main' : undefined);
  if (baseBranch && (branches.length === 0 || branches.includes(baseBranch))) {
    return { ...address, baseBranch };
  }
  const known = branches.slice(0, 20).join(', ');
  throw new Refusal(
    baseBranch
      ? say(
          `${location} has no branch ${baseBranch}. It has: ${known}.`,
          `${location} 中没有分支 ${baseBranch}。现有：${known}。`,
        )
      : say(
          `${location} is not on a branch. Check out, or name, one of: ${known}.`,
          `${location} 当前不在任何分支上。请检出或指定其一：${known}。`,
        ),
  );
}

/** Makes a repository whose first commit holds `files`. */
export async function createRepository(
  folder: string,
  files: Record<string, string>,
  branch = 'main',
  fill?: () => Promise<void>,
): Promise<string> {
  if (!path.isAbsolute(folder)) {
    throw new Refusal(say(`"${folder}" is not a full path.`, `“${folder}”不是完整路径。`));
  }
  if ((await namesIn(folder)).length > 0) {
    throw new Refusal(
      say(
        `${folder} is not empty. Choose a new folder, or add it as an existing repository.`,
        `${folder} 不是空文件夹。请选择新的文件夹，或将其作为现有仓库添加。`,
      ),
    );
  }
  await git(['init', '--quiet', `--initial-branch=${branch}`, folder]);
  await fill?.();
  for (const [file, text] of Object.entries(files)) {
    await writeWithFolders(path.join(folder, file), text);
  }
  const { name, email } = await authorAt({ kind: 'local', location: folder });
  await git(['add', '--all'], { cwd: folder });
  await git(
    [
      '-c',
      `user.name=${name}`,
      '-c',
      `user.email=${email}`,
      'commit',
      '--quiet',
      '--allow-empty',
      '--no-verify',
      '--no-gpg-sign',
      '-m',
      'Start',
    ],
    {
      cwd: folder,
    },
  );
  return folder;
}

/** A repository and base branch that are already a project give that project. */
export async function addProject(
  control: Control,
  { source, location: given, baseBranch, ...fields }: z.infer<typeof newProjectSchema>,
): Promise<Project> {
  const id = newId();
  const reference = fields.reference && (await requireFolder(fields.reference));
  const files: Record<string, string> = fields.instructions
    ? { 'AGENTS.md': fields.instructions }
    : {};
  const place =
    source === 'empty'
      ? await createRepository(given || path.join(control.home.projects, id), files, baseBranch)
      : given;
  const address = await locate(place, baseBranch);

  const project = await control.db.project.upsert({
    where: { location_baseBranch: { location: address.location, baseBranch: address.baseBranch } },
    create: {
      ...address,
      ...fields,
      id,
      reference,
      name: fields.name ?? path.basename(address.location, '.git'),
      config: json(fields.config ?? {}),
    },
    update: { ...fields, reference, config: fields.config && json(fields.config) },
  });
  await Repository.create(control.repositoryOf(project.id).gitDir);
  control.signals.send('runs');
  return project;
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
  await getProject(control, id);
  const reference = fields.reference && (await requireFolder(fields.reference));
  await control.db.project.update({
    where: { id },
    data: { ...fields, reference, config: fields.config && json(fields.config) },
  });
}
