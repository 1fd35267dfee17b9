import { GITHUB_SECRETS, startGitHub } from './github-stand-in';
import { inProcess } from './in-process';

/** An in-process world whose project is on the stand-in for GitHub, with its token. */
export async function inProcessOnGitHub(options) {
  const github = await startGitHub();
  const world = await inProcess({ ...options, env: github.env });
  github.host(world);
  const project = { location: github.url };
  const { id: projectId } = await world.addProject(project);
  const value = GITHUB_SECRETS.GITHUB_TOKEN;
  await world.api.variables.set.mutate({ projectId, name: 'GITHUB_TOKEN', value });
  return { github, world, project, projectId };
}
