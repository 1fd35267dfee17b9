import { until } from './world';

/**
 * Puts a world's repository on Gitea, where main takes no push and `lead` may write, and adds it
 * as a project with its token.
 */
export async function hostOnGitea(gitea, name, { git, api }) {
  const repo = `repos/bot/${name}`;
  const location = `${gitea.address.replace('//', `//bot:${gitea.token}@`)}/bot/${name}.git`;
  await gitea.bot('POST', 'user/repos', { name, private: true });
  await gitea.bot('PUT', `${repo}/collaborators/lead`, { permission: 'write' });
  git('push', location, 'main');
  await gitea.bot('POST', `${repo}/branch_protections`, { rule_name: 'main' });
  const { id: projectId } = await api.projects.add.mutate({ source: 'existing', location });
  await api.variables.set.mutate({ projectId, name: 'GITEA_TOKEN', value: gitea.token });
  const lead = (method, route, body) => gitea.lead(method, `${repo}/${route}`, body);
  return {
    projectId,
    location,
    lead,
    /** Gitea refuses until it has looked at the newest push. */
    merge: (number) =>
      until(
        () =>
          lead('POST', `pulls/${number}/merge`, { Do: 'squash' }).then(
            () => true,
            () => false,
          ),
        `the merge of #${number}`,
      ),
    /** Gitea works out what a pull request changes a moment after each push. */
    shows: (number, base, files) =>
      until(async () => {
        const pull = await lead('GET', `pulls/${number}`);
        return (
          pull.base.ref === base &&
          pull.changed_files === files &&
          pull.merge_base === pull.base.sha
        );
      }, `#${number} on ${base}`),
    async filesOnMain() {
      return (await lead('GET', 'contents/src')).map((file) => file.name);
    },
  };
}
