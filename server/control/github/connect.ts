import { tryGit } from '../../git/git';
import type { GitHub } from '../../integrations/github';
import { type GitHubRepository, parseGitHubUrl } from '../../integrations/github-address';
import { type GitHubError, limitEndsAt } from '../../integrations/github-limits';
import { say } from '../../model/message';
import type { Outcome } from '../../model/outcome';
import { Refusal } from '../../model/refusal';
import type { Project } from '../../store/database';
import type { Control } from '../control';
import { GITHUB_TOKEN } from '../integration-secrets';
import { readVariable } from '../variables';

/** Where the project is hosted: its own URL, or its folder's `origin`. */
export async function hostedAt({ kind, location }: Project): Promise<string> {
  return kind === 'remote'
    ? location
    : (await tryGit(['config', 'remote.origin.url'], { cwd: location })).stdout || location;
}

export async function connectGitHub(
  control: Control,
  project: Project,
): Promise<{ github: GitHub; hosted: GitHubRepository }> {
  const hosted = parseGitHubUrl(await hostedAt(project));
  if (!hosted) {
    throw new Refusal(
      say(
        `${project.name} is not on GitHub. For GitHub Enterprise, set HARNESS_GITHUB_URL on the server.`,
        `${project.name} 不在 GitHub 上。若使用 GitHub Enterprise，请在服务端设置 HARNESS_GITHUB_URL。`,
      ),
    );
  }
  const token = await readVariable(control, project.id, GITHUB_TOKEN);
  if (!token) {
    throw new Refusal(
      say(
        'The project has no secret GITHUB_TOKEN. Add a token that may write pull requests, then try again.',
        '项目中没有名为 GITHUB_TOKEN 的密钥。请添加一个可写入拉取请求的令牌，然后重试。',
      ),
    );
  }
  const { GitHub } = await import('../../integrations/github');
  return { github: new GitHub(hosted, token.trim()), hosted };
}

/** What a failed call means for a step: an outage or a rate limit passes, and anything else needs a person. */
export function gitHubFault(error: unknown): Extract<Outcome, { kind: 'error' | 'stuck' }> {
  if (error instanceof Refusal) return { kind: 'stuck', reason: error.text };
  const { status, message } = error as GitHubError;
  if (status === undefined) throw error;
  const retryAt = limitEndsAt(error as GitHubError, Date.now());
  if (status >= 500 || retryAt) {
    return {
      kind: 'error',
      error: 'outage',
      retryAt,
      reason: say(`GitHub cannot be used just now: ${message}`, `GitHub 暂时不可用：${message}`),
    };
  }
  return {
    kind: 'stuck',
    reason: say(
      `GitHub refused (${status}): ${message}\nCheck that GITHUB_TOKEN may do this, then try again.`,
      `GitHub 拒绝了请求（${status}）：${message}\n请检查 GITHUB_TOKEN 的权限后重试。`,
    ),
  };
}
