import { findHosted } from '../../forges';
import type { ForgeClient } from '../../forges/forge';
import { withoutAliases } from '../../git/address';
import { tryGit } from '../../git/git';
import type { Project } from '../../store/database';
import { say } from '../../text/message';
import { Refusal } from '../../text/refusal';
import type { Control } from '../core/control';
import { readVariable } from '../projects/variables';

/** Where the project is hosted: its own URL, or its folder's `origin`. */
export async function hostedAt({ kind, location }: Project): Promise<string> {
  return kind === 'remote'
    ? location
    : (await tryGit(['config', 'remote.origin.url'], { cwd: location })).stdout || location;
}

/** The forge that hosts the project, even if its URL names that by an alias. */
export async function forgeOf(project: Project): Promise<ReturnType<typeof findHosted>> {
  const location = await hostedAt(project);
  const cwd = project.kind === 'local' ? project.location : undefined;
  const asWritten = findHosted(location);
  if (asWritten && !asWritten.mayBeAlias) return asWritten;
  return findHosted(await withoutAliases(location, cwd));
}

/** The project's forge, if the project also has a token for it. */
export async function reachableForge(control: Control, project: Project) {
  const hosted = await forgeOf(project);
  const token = hosted && (await readVariable(control, project.id, hosted.forge.tokenName));
  return token ? hosted : undefined;
}

export async function connectForge(
  control: Control,
  project: Project,
): Promise<{ client: ForgeClient; location: string }> {
  const location = await hostedAt(project);
  const hosted = await forgeOf(project);
  if (!hosted) {
    throw new Refusal(
      say(
        `${project.name} is not on a known forge. For your own, set HARNESS_GITHUB_URL, HARNESS_GITLAB_URL or HARNESS_GITEA_URL on the server.`,
        `${project.name} 不在已知的代码托管平台上。若为自建平台，请在服务端设置 HARNESS_GITHUB_URL、HARNESS_GITLAB_URL 或 HARNESS_GITEA_URL。`,
      ),
    );
  }
  const { tokenName } = hosted.forge;
  const token = await readVariable(control, project.id, tokenName);
  if (!token) {
    throw new Refusal(
      say(
        `The project has no secret ${tokenName}. Add a token that may write pull requests, then try again.`,
        `项目中没有名为 ${tokenName} 的密钥。请添加一个可写入拉取请求的令牌，然后重试。`,
      ),
    );
  }
  return { client: await hosted.connect(token.trim()), location };
}
