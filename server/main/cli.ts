import { runCommandLine } from '../cli/program';
import { honourProxyVariables } from '../system/outbound';
import { packageFile } from '../system/package-root';
import { withoutOwnPrograms } from '../system/search-path';
import { addMachineCommands } from './machine-commands';

/** Next.js takes over uncaught errors, and would leave the process running. */
function crashed(error: unknown): number {
  console.error(error);
  return 1;
}

// Every child, the local runner too, inherits this path.
if (process.env.PATH) process.env.PATH = withoutOwnPrograms(process.env.PATH, packageFile());
await honourProxyVariables();

const code = await runCommandLine(
  process.argv,
  async (home, { restores, ...options }) => {
    if (restores) (await import('./before-restore')).prepareToRestore(home, restores);
    return (await import('./server')).startServer(home, options);
  },
  addMachineCommands,
).catch(crashed);
// A pipe takes output asynchronously, and exiting would cut a long last line short.
process.stdout.write('', () => process.exit(code));
