import type { Registry } from './registry';

export function addDecidingCommands({ command, exitWith, startServer }: Registry): void {
  command('approve <run>', 'approve the open gate')
    .option('--gate <id>', 'which gate, where there are several')
    .option('--without-checks', 'approve a plan that has no checks')
    .option('--override', "as an admin, approve without the gate's reviewers")
    .action(async (run, options) =>
      exitWith(
        (await import('../decide')).decide(
          startServer,
          run,
          { kind: 'approved', withoutChecks: options.withoutChecks, override: options.override },
          options,
        ),
      ),
    );

  command('reject <run>', 'send the open gate back')
    .requiredOption('--feedback <text>', 'what should change; the agent gets it word for word')
    .option('--gate <id>', 'which gate, where there are several')
    .action(async (run, options) =>
      exitWith(
        (await import('../decide')).decide(
          startServer,
          run,
          { kind: 'rejected', text: options.feedback },
          options,
        ),
      ),
    );

  command('answer <run> <text>', "answer an agent's question")
    .option('--gate <id>', 'which question, where there are several')
    .action(async (run, text, options) =>
      exitWith(
        (await import('../decide')).decide(startServer, run, { kind: 'answered', text }, options),
      ),
    );
}
