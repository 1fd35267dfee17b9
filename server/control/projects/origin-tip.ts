import { fetchLfs, hasLfsProgram, lfsFiles } from '../../git/lfs';
import { fetchBranch } from '../../git/origin';
import type { Repository } from '../../git/repository';
import { fetchSubmodules } from '../../git/submodules';
import { isRunBranch } from '../../model/run/branch-names';
import type { Project } from '../../store/database';
import { say } from '../../text/message';
import { Refusal } from '../../text/refusal';
import { withoutUrlCredentials } from '../../text/url-credentials';
import type { Control } from '../core/control';

/**
 * To a person it is a refusal. In mid-run the repository was readable before, so it is an outage.
 */
export class Unreachable extends Refusal {}

export const unreachable = (location: string, reason: string): Refusal =>
  new Unreachable(
    say(
      `Git cannot read ${withoutUrlCredentials(location)}. Check the address and your git credentials.\n${reason}`,
      `Git 无法读取 ${withoutUrlCredentials(location)}。请检查地址和 git 凭据。\n${reason}`,
    ),
  );

async function requireLfsContents(
  repository: Repository,
  project: Project,
  branch: string,
  tip: string,
): Promise<void> {
  if ((await lfsFiles(repository, tip)).size === 0) return;
  if (!hasLfsProgram()) {
    throw new Refusal(
      say(
        `${branch} has files in Git LFS, and git-lfs is not installed on the server. Install it, and try again.`,
        `${branch} 含有 Git LFS 文件，但服务端未安装 git-lfs。请安装后重试。`,
      ),
    );
  }
  const fetched = await fetchLfs(repository, project, tip, { isTrusted: !isRunBranch(branch) });
  if (fetched.kind === 'done') return;
  const Kind = project.kind === 'remote' ? Unreachable : Refusal;
  throw new Kind(
    say(
      `The LFS files of ${branch} cannot be read. Run "git lfs fetch" in your checkout, or check your git credentials.\n${fetched.reason}`,
      `无法读取 ${branch} 的 LFS 文件。请在你的检出中运行“git lfs fetch”，或检查 git 凭据。\n${fetched.reason}`,
    ),
  );
}

/**
 * A branch's tip in the user's repository, copied to the server's. Absent when the branch does not
 * exist.
 */
export async function fetchTip(
  control: Control,
  project: Project,
  branch: string,
): Promise<string | undefined> {
  const result = await fetchBranch(control.repositoryOf(project.id), project, branch);
  if (result.kind === 'refused') throw unreachable(project.location, result.reason);
  const lacking =
    result.tip && (await fetchSubmodules(control.repositoryOf(project.id), project, result.tip));
  if (lacking) {
    const { folder, reason } = lacking;
    throw new Refusal(
      say(
        `The submodule ${folder} of ${branch} cannot be read. Run "git submodule update --init --recursive" in your checkout, or check your git credentials for it.\n${reason}`,
        `无法读取 ${branch} 的子模块 ${folder}。请在你的检出中运行“git submodule update --init --recursive”，或检查它的 git 凭据。\n${reason}`,
      ),
    );
  }
  if (result.tip) {
    await requireLfsContents(control.repositoryOf(project.id), project, branch, result.tip);
  }
  return result.tip;
}
