import { SERVER_SECRETS, type Variable, namesReferredTo } from '../../model/settings/variable';
import { Mask } from '../../system/mask';
import { modelSecrets } from '../../system/sign-in/secrets';
import { machineVariables } from '../../system/sign-in/status';
import type { Control } from '../core/control';
import type { LiveRun } from '../core/live-run';
import { GIT_URL_WITH_TOKEN } from './git-token';
import { readVariables } from './variables';

/** For text that is about to leave the server. */
export async function masked(control: Control, projectId: string, text: string): Promise<string> {
  const secrets = (await readVariables(control, projectId)).filter(({ kind }) => kind !== 'plain');
  return new Mask([...secrets, ...modelSecrets(await machineVariables(control.home))]).text(text);
}

/**
 * The server's own keys reach only a definition that names them, whatever kind they were saved as.
 * A fork's code gets no other secret either.
 */
export function withoutServerSecrets(
  { snapshot: { settings, context } }: LiveRun,
  variables: Variable[],
): Variable[] {
  const own = [...SERVER_SECRETS, ...namesReferredTo([JSON.stringify(settings.notify ?? {})])];
  return variables
    .filter(({ name }) => name !== GIT_URL_WITH_TOKEN)
    .filter(
      ({ name, kind }) =>
        kind === 'private' || !(own.includes(name) || (kind === 'secret' && context.trigger?.fork)),
    );
}
