import type { Forge } from '../forge';
import { failureOf } from '../rest';
import { parseGitHubUrl } from './address';
import { type GitHubError, limitEndsAt } from './limits';

export const github: Forge = {
  name: 'GitHub',
  tokenName: 'GITHUB_TOKEN',

  locate(location) {
    const repository = parseGitHubUrl(location);
    if (!repository) return undefined;
    const fullName = `${repository.owner}/${repository.repo}`;
    return {
      fullName,
      issuePages: [`${repository.server}/${fullName}/issues/`],
      // Octokit is loaded only where it is used.
      connect: async (token) => new (await import('./client')).GitHubClient(repository, token),
    };
  },

  explain(error, now) {
    const { name, status, message } = error as GitHubError;
    // GraphQL refuses within a 200.
    if (name === 'GraphqlResponseError') return failureOf(github, { status: 200, message });
    if (status === undefined) return undefined;
    const retryAt = limitEndsAt(error as GitHubError, now);
    return failureOf(github, { status, message, retryAt });
  },
};
