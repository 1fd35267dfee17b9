import path from 'node:path';
import { folderOf } from '../../git/address';
import { splitNul, tryGit } from '../../git/git';
import type { Repository } from '../../git/repository';
import type { Author } from '../../model/protocol/job';
import type { Project } from '../../store/database';
import { say } from '../../text/message';
import { Refusal } from '../../text/refusal';
import type { Control } from '../core/control';
import { fetchBase } from './base-tip';
import { hasBranch, listOrRefuse, noSuchBranch } from './locate';
import { fetchTip } from './origin-tip';

/** What a person keeps beside an empty repository in order to start a run. */
const FOR_THE_RUN = /^(?:\.harness\/|\.env\b|[^/]*\b(?:prd|stories)\b[^/]*$)/i;

/** For a project of which nothing is committed. */
export async function requireNoFiles(project: Project): Promise<void> {
  const top = folderOf(project);
  if (!top) return;
  const cwd = path.join(top, project.folder);
  const { stdout } = await tryGit(
    ['ls-files', '-z', '--cached', '--others', '--exclude-standard'],
    { cwd },
  );
  const files = splitNul(stdout).filter((file) => !FOR_THE_RUN.test(file));
  if (files.length === 0) return;
  const some = files.slice(0, 3).join(', ') + (files.length > 3 ? ', …' : '');
  const way = 'git add --all && git commit -m Start';
  throw new Refusal(
    say(
      `${cwd} has files (${some}) but no commit, and a run builds on commits alone. Commit them first: ${way}`,
      `${cwd} 中有文件（${some}）但还没有提交，而运行只基于提交进行。请先提交：${way}`,
    ),
  );
}

async function firstCommit(repository: Repository, author: Author): Promise<string> {
  const commit = await repository.commit({
    tree: await repository.git(['mktree'], { input: '' }),
    parents: [],
    message: 'Start',
    author,
  });
  await repository.setRef(`refs/starts/${commit}`, commit);
  return commit;
}

/** The branch's tip or, in a repository that really is empty, a first commit for it. */
export async function findStart(
  control: Control,
  project: Project,
  branch: string,
  { author, upstream }: { author: Author; upstream: boolean },
): Promise<{ startCommit: string; unborn: boolean }> {
  const tip = await (upstream ? fetchBase : fetchTip)(control, project, branch);
  if (tip) return { startCommit: tip, unborn: false };
  const { branches } = await listOrRefuse(project);
  if (!hasBranch(branches, branch)) throw noSuchBranch(project.location, branch, branches);
  return { startCommit: await firstCommit(control.repositoryOf(project.id), author), unborn: true };
}
