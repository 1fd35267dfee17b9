import { say } from '../../text/message';
import type { Forge } from '../forge';
import { parseGitHubUrl } from './address';
import { type GitHubError, limitEndsAt } from './limits';

export const github: Forge = {
  tokenName: 'GITHUB_TOKEN',

  locate(location) {
    const repository = parseGitHubUrl(location);
    if (!repository) return undefined;
    return {
      fullName: `${repository.owner}/${repository.repo}`,
      // Octokit is loaded only where it is used.
      connect: async (token) => new (await import('./client')).GitHubClient(repository, token),
    };
  },

  explain(error, now) {
    const { status, message } = error as GitHubError;
    if (status === undefined) return undefined;
    const retryAt = limitEndsAt(error as GitHubError, now);
    if (status >= 500 || retryAt) {
      const reason = say(
        `GitHub cannot be used just now: ${message}`,
        `GitHub 暂时不可用：${message}`,
      );
      return { kind: 'error', error: 'outage', retryAt, reason };
    }
    return {
      kind: 'stuck',
      reason: say(
        `GitHub refused (${status}): ${message}\nCheck that GITHUB_TOKEN may do this, then try again.`,
        `GitHub 拒绝了请求（${status}）：${message}\n请检查 GITHUB_TOKEN 的权限后重试。`,
      ),
    };
  },
};
