import type { Registry } from './registry';

export function addOperatingCommands({ command, exitWith, startServer }: Registry): void {
  command('link', 'print a new link that signs the owner in, once').action(async (options) =>
    exitWith((await import('../link')).link(startServer, options)),
  );
  command('backup [folder]', 'copy all data, while the server runs or not').action(
    async (folder, options) =>
      exitWith((await import('../data')).backUp(startServer, folder, options)),
  );
  command('restore <folder>', 'go back to a backup').action(async (folder, options) =>
    exitWith((await import('../data')).restore(startServer, folder, options)),
  );
  command('disk', 'show what the data folder takes').action(async (options) =>
    exitWith((await import('../data')).disk(startServer, options)),
  );
  command('token <name>', "make a runner's token")
    .option('--replace', 'end the runner that has this name now')
    .action(async (name, options) =>
      exitWith((await import('../token')).token(startServer, name, options)),
    );
}
