import { addressOf } from '../address';
import type { Forge } from '../forge';
import { Rest, explainRestError } from '../rest';
import { GitLabClient } from './client';

export const gitlab: Forge = {
  name: 'GitLab',
  tokenName: 'GITLAB_TOKEN',

  locate(location) {
    const hosts = /^(?:altssh\.)?gitlab\./;
    const address = addressOf(location, { hosts, own: process.env.HARNESS_GITLAB_URL });
    if (!address) return undefined;
    const { server, fullName, mayBeAlias } = address;
    const root = `${server}/api/v4/projects/${encodeURIComponent(fullName)}`;
    return {
      fullName,
      mayBeAlias,
      issuePages: ['-/issues', '-/work_items', 'issues'].map(
        (page) => `${server}/${fullName}/${page}/`,
      ),
      connect: async (token) => new GitLabClient(new Rest(gitlab.name, root, token)),
    };
  },

  explain: (error, now) => explainRestError(gitlab, error, now),
};
