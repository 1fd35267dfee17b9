import { setSignInLookUp } from '../../git/url-sign-in';
import type { Project } from '../../store/database';
import { credentialsIn, withoutUrlCredentials } from '../../text/url-credentials';
import type { Control } from '../core/control';
import { readVariable, setVariable } from './variables';

/** The private variable that holds a project's address as it was given. No runner gets it. */
export const GIT_URL_WITH_TOKEN = 'GIT_URL_WITH_TOKEN';

/** Keeps the credentials of `address`, if it has any, in place of earlier ones. */
export async function keepGitToken(control: Control, projectId: string, address: string) {
  if (!credentialsIn(address)) return;
  await setVariable(control, projectId, {
    name: GIT_URL_WITH_TOKEN,
    value: address,
    kind: 'private',
  });
}

/** An admin can set the variable, so only the credentials are taken from it, and never the host. */
async function signedAddress(control: Control, { id, location }: Project) {
  const credentials = credentialsIn((await readVariable(control, id, GIT_URL_WITH_TOKEN)) ?? '');
  return credentials && location.replace('://', () => `://${credentials}@`);
}

/** Earlier versions kept the token in the address, where every viewer saw it. */
async function moveToken(control: Control, { id, location: given, baseBranch }: Project) {
  await keepGitToken(control, id, given);
  let location = withoutUrlCredentials(given);
  // Two projects may have differed only in their tokens.
  while (await control.db.project.count({ where: { location, baseBranch } })) location += '/';
  await control.db.project.update({ where: { id }, data: { location } });
}

/** From now on, git reaches each project's host with that project's token. */
export async function supplyGitTokens(control: Control): Promise<void> {
  const remotes = () => control.db.project.findMany({ where: { kind: 'remote' } });
  for (const project of await remotes()) {
    if (credentialsIn(project.location)) await moveToken(control, project);
  }
  setSignInLookUp(async ({ urls, words }) => {
    const projects = await remotes();
    const project =
      projects.find(({ id }) =>
        words.some((word) => word.endsWith(control.repositoryOf(id).gitDir)),
      ) ?? projects.find(({ location }) => urls.includes(location));
    return project && signedAddress(control, project);
  });
}
