import { addressOf } from '../address';
import type { Forge } from '../forge';
import { Rest, explainRestError } from '../rest';
import { GiteaClient } from './client';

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
      connect: async (token) => new GiteaClient(new Rest(gitea.name, root, token)),
    };
  },

  explain: (error, now) => explainRestError(gitea, error, now),
};
