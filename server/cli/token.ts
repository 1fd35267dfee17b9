import type { StartServer } from '../system/server-address';
import { withSession } from './session';
import { EXIT } from './terminal';

export function token(
  startServer: StartServer,
  name: string,
  { json, replace }: { json?: boolean; replace?: boolean },
): Promise<number> {
  return withSession(startServer, { purpose: 'record' }, async ({ api }) => {
    const made = await api.fleet.add.mutate({ name, replace });
    console.log(json ? JSON.stringify(made) : made.token);
    return EXIT.done;
  });
}
