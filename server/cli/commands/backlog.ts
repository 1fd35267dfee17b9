import { type Registry, following, positiveInteger } from './registry';

const entryNumbers = (text: string, earlier: number[] = []): number[] => [
  ...earlier,
  positiveInteger(text),
];

export function addBacklogCommands({ program, command, exitWith, startServer }: Registry): void {
  const backlog = program.command('backlog').description('the follow-ups that agents have noted');
  const inProject = (usage: string, description: string) =>
    command(usage, description, backlog).option('--repo <dir|url>', 'the repository', '.');

  inProject('list', 'list the open entries').action(async (options) =>
    exitWith((await import('../backlog')).listBacklog(startServer, options)),
  );
  following(inProject('start', 'start one run for some entries'))
    .argument('<entries...>', 'their numbers', entryNumbers)
    .action(async (ids, options) =>
      exitWith((await import('../backlog')).startBacklog(startServer, ids, options)),
    );
  inProject('dismiss', 'take entries off the list')
    .argument('<entries...>', 'their numbers', entryNumbers)
    .action(async (ids, options) =>
      exitWith((await import('../backlog')).dismissBacklog(startServer, ids, options)),
    );
}
