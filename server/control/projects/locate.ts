import { existsSync } from 'node:fs';
import fs from 'node:fs/promises';
import os from 'node:os';
import path from 'node:path';
import { FOLDER } from '../../definitions/project-library';
import { isManifest } from '../../definitions/propose-commands';
import { type OriginAddress, folderOf } from '../../git/address';
import { tryGit } from '../../git/git';
import { isGitUrl, listBranches } from '../../git/origin';
import type { ObjectFormat } from '../../git/repository';
import { isRunBranch } from '../../model/run/branch-names';
import { ifMissing, namesIn } from '../../system/files';
import { say } from '../../text/message';
import { Refusal } from '../../text/refusal';
import { unreachable } from './origin-tip';

/** A repository as it is now, and the project's folder in it, which is empty for its top. */
export interface Place extends OriginAddress {
  folder: string;
  branches: string[];
  /** The branch that is checked out there, or that a remote names as its default. */
  current?: string;
  format?: ObjectFormat;
}

/** A form has no shell to expand `~` for it. */
export const withHomeFolder = (folder: string): string =>
  folder.replace(/^~(?=\/|$)/, () => os.homedir());

export async function requireFolder(given: string): Promise<string> {
  const folder = withHomeFolder(given);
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

/** The folder itself, or the first above it, that has a manifest or settings of its own. */
async function nearestProject(folder: string, top: string): Promise<string> {
  if (folder === top || folder === path.dirname(folder)) return top;
  const isProject = (await namesIn(folder)).some((name) => name === FOLDER || isManifest(name));
  return isProject ? folder : nearestProject(path.dirname(folder), top);
}

async function locateFolder(location: string, nearest: boolean): Promise<Omit<Place, 'branches'>> {
  const given = await requireFolder(location);
  const ask = (...args: string[]) => tryGit(args, { cwd: given });
  const [bare, top, current, format] = await Promise.all([
    ask('rev-parse', '--is-bare-repository'),
    ask('rev-parse', '--show-toplevel'),
    ask('symbolic-ref', 'HEAD'),
    ask('rev-parse', '--show-object-format'),
  ]);
  if (bare.code !== 0) {
    const cause = bare.stderr.includes('not a git repository') ? '' : `\n${bare.stderr}`;
    throw new Refusal(
      say(
        `${given} is not a git repository. Run "git init" there and commit, or choose another folder.${cause}`,
        `${given} 不是 git 仓库。请在其中运行“git init”并提交，或选择其他文件夹。${cause}`,
      ),
    );
  }
  const root = top.stdout || given;
  return {
    kind: 'local',
    location: root,
    folder: path.relative(root, nearest ? await nearestProject(given, root) : given),
    current: current.stdout.replace(/^refs\/heads\//, '') || undefined,
    format: format.stdout as ObjectFormat,
  };
}

export async function listOrRefuse(address: OriginAddress) {
  const listing = await listBranches(address);
  if (listing.kind === 'refused') throw unreachable(address.location, listing.reason);
  return {
    ...listing,
    branches: listing.branches.toSorted((a, b) => Number(isRunBranch(a)) - Number(isRunBranch(b))),
  };
}

/** With `nearest`, a folder such as `src` stands for the project that it is in. */
export async function locate(given: string, { nearest = false } = {}): Promise<Place> {
  const remote = { kind: 'remote' as const, location: given, folder: '' };
  const named = isGitUrl(given) ? folderOf(remote) : given;
  // A `file://` URL of a checkout is that checkout.
  const isLocal = named === given || (named && existsSync(path.join(named, '.git')));
  const place = isLocal ? await locateFolder(named, nearest) : remote;
  const { branches, current, format } = await listOrRefuse(place);
  return { format, current, ...place, branches };
}

/** A repository with no branch but those of runs takes any name, and delivery makes that branch. */
export const hasBranch = (branches: string[], branch: string): boolean =>
  branches.includes(branch) || branches.every(isRunBranch);

export function noSuchBranch(
  location: string,
  branch: string | undefined,
  branches: string[],
): Refusal {
  const known = branches.slice(0, 20).join(', ');
  return new Refusal(
    branch
      ? say(
          `${location} has no branch ${branch}. It has: ${known}.`,
          `${location} 中没有分支 ${branch}。现有：${known}。`,
        )
      : say(
          `${location} is not on a branch. Check out, or name, one of: ${known}.`,
          `${location} 当前不在任何分支上。请检出或指定其一：${known}。`,
        ),
  );
}

export async function requireBranch(address: OriginAddress, branch: string): Promise<void> {
  const { branches } = await listOrRefuse(address);
  if (!branches.includes(branch)) throw noSuchBranch(address.location, branch, branches);
}
