import { addressOf } from '../address';
import type { Forge } from '../forge';
import { Rest, explainRestError } from '../rest';
import { GiteaClient } from './client';
import { GiteaIssues } from './issues';

/** Forgejo has the same API, as far as it is used here. */
export const gitea: Forge = {
  name: 'Gitea',
  tokenName: 'GITEA_TOKEN',

  locate(location) {
    const hosts = /^(?:gitea\.|forgejo\.|codeberg\.org$)/;
    const address = addressOf(location, { hosts, own: process.env.HARNESS_GITEA_URL });
    if (address?.fullName.split('/').length !== 2) return undefined;
    const { server, fullName, mayBeAlias } = address;
    const root = `${server}/api/v1/repos/${fullName}`;
    return {
      fullName,
      mayBeAlias,
      issuePages: [`${server}/${fullName}/issues/`],
      async connect(token) {
        const rest = new Rest(gitea.name, root, token);
        return new GiteaClient(rest, new GiteaIssues(rest, new Rest(gitea.name, server, token)));
      },
    };
  },

  explain: (error, now) => explainRestError(gitea, error, now),
};
