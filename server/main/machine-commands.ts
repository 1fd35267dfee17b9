import type { Registry } from '../cli/commands/registry';

export function addMachineCommands({ command }: Registry): void {
  command('runner', "do a server's work on this machine, with the token in HARNESS_TOKEN")
    .requiredOption('--server <url>', "the server's address")
    .option('--labels <a,b>', 'what this machine offers to skills that ask')
    .option('--slots <n>', 'agents at once, and as many checks and commands', '4')
    .action(async (options) => (await import('./remote-runner')).remoteRunner(options));

  command(
    'move-database',
    'copy the embedded database to the PostgreSQL in HARNESS_DATABASE_URL',
  ).action(async (options) => (await import('./move-database')).moveDatabase(options));
}
