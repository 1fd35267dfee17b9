import path from 'node:path';
import { isGitUrl } from '../git/origin';
import type { Api } from '../system/api-client';
import { issueAddressIn } from '../text/issue-address';
import { say } from '../text/message';
import { tell } from './terminal';

export interface ProjectOptions {
  repo: string;
  base?: string;
}

/** The project that `--repo` means, made if it is new, and the base branch for a run from here. */
export async function openProject(api: Api, { repo, base }: ProjectOptions) {
  const { branch, ...project } = await api.projects.add.mutate({
    source: 'existing',
    location: isGitUrl(repo) ? repo : path.resolve(repo),
    baseBranch: base,
    nearest: repo === '.',
  });
  const { folder, location } = project;
  if (folder) {
    tell(
      say(
        `The project is the folder ${folder} of ${location}.`,
        `项目是 ${location} 中的文件夹 ${folder}。`,
      ),
    );
  }
  return { project, baseBranch: branch };
}

/** An issue names its repository. If that was added by its URL, a clone need not be added too. */
export async function projectOfIssue(api: Api, address: string, { repo, base }: ProjectOptions) {
  const page = repo === '.' && issueAddressIn(address)?.page;
  const [project, another] = page ? await api.projects.withIssues.query({ page }) : [];
  if (project?.kind !== 'remote' || another) return undefined;
  tell(say(`The issue is one of the project ${project.name}.`, `该议题属于项目 ${project.name}。`));
  return { project, baseBranch: base };
}
